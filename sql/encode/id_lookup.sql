-- One row: a list with the id of each code, or NULL for an item that is left out.
SELECT list(item_id::{{ id_type }} ORDER BY code) AS id_of_code
FROM range(1, {{ last_code + 1 }}) AS codes (code) LEFT JOIN {{ items }} USING (code)
