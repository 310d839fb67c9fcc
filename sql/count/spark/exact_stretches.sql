-- One row per first item: its stretch of that sieve.
SELECT DISTINCT prefix_id AS first_id, {{ item_count }} AS width, prefix_id::{{ key_type }} * {{ item_count }} AS first_cell FROM {{ pairs }}
