-- One row per pair: its cell in that sieve.
SELECT first_cell + item_id AS cell FROM {{ pairs }} JOIN {{ first_items }} ON first_id = prefix_id
