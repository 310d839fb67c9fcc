{% from "db/macros.sql" import below %}
{% from "count/macros.sql" import basket_count, is_kept %}
-- One row per pair that is frequent or of two top items, counted in an array that has a cell for each.
SELECT pair, {{ "sum(baskets)::BIGINT" if item_bitmaps else "count(*)" }} AS total
FROM (
{% if item_bitmaps %}
    -- In the largest baskets: the items' bitmaps joined to themselves.
    SELECT a.pair * {{ item_count }} + b.pair AS pair, {{ basket_count(block_words, "a", "b", weights) }}::DOUBLE AS baskets
    FROM {{ item_bitmaps }} AS a JOIN {{ item_bitmaps }} AS b ON b.block = a.block AND b.pair > a.pair
    {{ "UNION ALL" if others }}
{% endif %}
{% if others %}
    -- In the others: each basket's items joined to themselves.
    SELECT first_cell + second_id % {{ item_count }} AS pair, 1::DOUBLE AS baskets
    FROM (
        SELECT first_id, first_cell, unnest(item_ids) AS second_id
        FROM (SELECT *, {{ below("first_id", item_count) }}::INTEGER * {{ item_count }} AS first_cell FROM (SELECT unnest(item_ids) AS first_id, item_ids FROM {{ others }}))
    )
    WHERE second_id > first_id
{% endif %}
)
GROUP BY pair
HAVING {{ is_kept(min_count, first_top_item, item_count) }}
