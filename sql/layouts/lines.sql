-- One row per item of a row, or one without an item for a row that has none.
SELECT row.* EXCLUDE ({{ columns | join(", ") }}), item FROM {{ rows }} AS row LEFT JOIN {{ items }} USING (row_no)
