{% from "macros.sql" import computed_once, packed, with_counted_sibling %}
-- One row per itemset and block that has any of its baskets: what the two itemsets that made it share.
SELECT *
FROM (
    SELECT new.itemset_id, new.prefix_id, new.item_id, new.support_count, a.block
{% for w in range(block_words) %}
         , a.w{{ w }} & b.w{{ w }} AS w{{ w }}
{% endfor %}
    FROM {{ bitmaps }} AS a
    JOIN {{ with_counted_sibling(itemsets) }} AS new ON new.prefix_id = a.itemset_id
    JOIN {{ bitmaps }} AS b ON {{ packed("b.itemset_id", "b.block") }} = {{ packed("new.sibling_id", "a.block") }}
    {{ computed_once() }}
)
WHERE ({% for w in range(block_words) %}{{ " | " if w }}w{{ w }}{% endfor %}) <> 0
