-- One row per pair that gets a bitmap: where its words start.
SELECT prefix_id::{{ key_type }} * {{ item_count }} + item_id AS pair, first_slot::INTEGER AS slot FROM {{ pairs }} WHERE twin_id IS NULL
