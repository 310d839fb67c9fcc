{% set steps = range(1 if are_of_items else 2, size + 1) %}
{% set by_part = wanted.part_count > 1 or not steps %}
{% set bitmaps = steps | list + (["part"] if by_part else []) %}
{% macro slot(pair, block) %}{{ pair }}::{{ word_key_type }} * {{ most_blocks }} + {{ block }}{% endmacro %}
-- One row per itemset of {{ size }} items, part and block: the words that the bitmaps of its items have in common.
WITH itemset AS MATERIALIZED (
    SELECT itemset_id, {{ "0" if are_of_items else "item_ids[1]" }} AS first_id
{% for n in steps %}
         , first_id::{{ key_type }} * {{ item_count }} + item_ids[{{ n }}] AS pair_{{ n }}
{% endfor %}
    FROM {{ wanted.itemsets }} WHERE len(item_ids) = {{ size }}
)
{% if steps %}
, needed AS MATERIALIZED (
    SELECT * FROM {{ blocks }} SEMI JOIN (SELECT unnest([pair_{{ steps | join(", pair_") }}]) AS pair FROM itemset) USING (pair)
)
{% endif %}
SELECT itemset_id, itemset.first_id, {{ "of_part.part" if by_part else "0 AS part" }}, of_{{ bitmaps[0] }}.block
{% for word in range(block_words) %}
     , {% for n in bitmaps %}{{ " & " if not loop.first }}of_{{ n }}.w{{ word }}{% endfor %} AS w{{ word }}
{% endfor %}
FROM itemset
{% for n in steps %}
JOIN needed AS of_{{ n }}
{% if loop.first %}
  ON of_{{ n }}.pair = pair_{{ n }}
{% else %}
  ON {{ slot("of_%d.pair" % n, "of_%d.block" % n) }} = {{ slot("pair_%d" % n, "of_%d.block" % steps[0]) }}
{% endif %}
{% endfor %}
{% if by_part %}
JOIN (
    SELECT * FROM (SELECT *, pair // {{ item_count }} AS first_id, pair % {{ item_count }} - {{ wanted.items.rows }} AS part FROM {{ blocks }} WHERE part >= 0)
    SEMI JOIN itemset USING (first_id)
) AS of_part
{% if steps %}
  ON {{ slot("of_part.first_id", "of_part.block") }} = {{ slot("itemset.first_id", "of_%d.block" % steps[0]) }}
{% else %}
  ON of_part.first_id = itemset.first_id
{% endif %}
{% endif %}
