-- One row per pair: its cell in a sieve that has one for every two items.
SELECT prefix_id::{{ key_type }} * {{ item_count }} + item_id AS cell FROM {{ pairs }}
