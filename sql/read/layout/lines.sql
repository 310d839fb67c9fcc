-- One row per item of a row, or one without an item for a row that has none.
SELECT row_no, is_total, {% for name in others %}{{ name }}, {% endfor %}item FROM {{ rows }} LEFT JOIN {{ items }} USING (row_no)
