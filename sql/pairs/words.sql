{% from "macros.sql" import computed_once, with_counted_sibling %}
-- One row per pair and word: the lines joined to their own baskets, with one bit for each basket that holds the pair.
-- Baskets are numbered afresh within each first item, so that bitmaps stay dense however sparse the data is.
WITH baskets AS NOT MATERIALIZED (
    SELECT * FROM {{ baskets.slice(batch * slice_baskets, slice_baskets) }}
),
{% if pairs %}
wanted AS (
    SELECT prefix_id, prefix_id::{{ key_type }} * {{ item_count }} + item_id AS pair FROM {{ with_counted_sibling(pairs) }}
),
{% endif %}
baskets_of_item AS (
    SELECT item_id, list(basket_no) AS basket_nos
    FROM (SELECT basket_no, unnest(item_ids) AS item_id FROM baskets)
{% if pairs %}
    JOIN (SELECT DISTINCT prefix_id::{{ id_type }} AS item_id FROM wanted) USING (item_id)
{% endif %}
    GROUP BY item_id
), first_lines AS (
    SELECT item_id, basket_no, (place // {{ word_bits }})::INTEGER AS word_no, 1::BIGINT << (place % {{ word_bits }}) AS bit
    FROM (
        SELECT item_id, unnest(basket_nos) AS basket_no, unnest(range(start, start + len(basket_nos))) AS place
        FROM baskets_of_item
{% if batch %}
        JOIN (SELECT item_id, start FROM {{ slices }} WHERE slice = {{ batch }}) USING (item_id)
{% else %}
        CROSS JOIN (SELECT 0 AS start)
{% endif %}
    )
    {{ computed_once() }}
), occurrences AS (
{% include "pairs/occurrences.sql" %}

)
SELECT pair, word_no, bit_or(bit) AS word
FROM occurrences
{% if pairs %}
JOIN wanted USING (pair)
{% endif %}
GROUP BY pair, word_no
