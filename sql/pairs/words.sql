{% from "macros.sql" import in_batch, with_counted_sibling %}
-- One row per pair and word: the lines joined to their own baskets, with one bit for each basket that holds the pair.
-- Baskets are numbered afresh within each first item, so that bitmaps stay dense however sparse the data is.
WITH
{% if pairs %}
wanted AS (
    SELECT prefix_id, prefix_id::{{ key_type }} * {{ item_count }} + item_id AS pair FROM {{ with_counted_sibling(pairs) }}
),
{% endif %}
starts AS (
    SELECT item_id, min(line_no) AS start
    FROM {{ lines }}
    WHERE {{ in_batch("item_id", batch, batches) }}
    GROUP BY item_id
{% if pairs %}
    HAVING item_id IN (SELECT prefix_id FROM wanted)
{% endif %}
), first_lines AS (
    SELECT item_id, basket_no, ((line_no - start) // {{ word_bits }})::INTEGER AS word_no,
           1::BIGINT << ((line_no - start) % {{ word_bits }}) AS bit
    FROM {{ lines }} JOIN starts USING (item_id)
), occurrences AS (
{% filter indent(4, true) %}{% include "pairs/occurrences.sql" %}{% endfilter %}

)
SELECT pair, word_no, bit_or(bit) AS word
FROM occurrences
{% if pairs %}
JOIN wanted USING (pair)
{% endif %}
GROUP BY pair, word_no
