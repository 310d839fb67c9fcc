-- One row per first item and basket of it: the basket's place in that item's bitmaps. Each part has words of its own.
SELECT basket_no, set_no, first_id, (place // {{ word_bits }} * {{ parts }} + part)::INTEGER AS word_no, (place % {{ word_bits }})::INTEGER AS bit
FROM (
    SELECT basket_no, set_no, part, item_id AS first_id, row_number() OVER (PARTITION BY item_id, part) - 1 AS place
    FROM {{ lines }} AS lines SEMI JOIN {{ pairs }} AS pair ON pair.prefix_id = lines.item_id
)
