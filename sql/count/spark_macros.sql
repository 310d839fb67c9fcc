{# Spark copies an expression into every filter that uses it, unless its SELECT has one that is not deterministic. #}
{% macro once() %}(0 & spark_partition_id())::FLOAT{% endmacro %}

{# One row per line but the last of its basket, with the items after it. Sorted, each gets its place in its partition. #}
{% macro first_lines(baskets, firsts, is_sorted) -%}
(
    SELECT *{{ ", monotonically_increasing_id() AS place" if is_sorted }}
    FROM (
        SELECT /*+ BROADCAST(first) */ * EXCEPT (position, item_ids), slice(item_ids, position + 2, size(item_ids)) AS item_ids
        FROM (SELECT *, posexplode(item_ids) AS (position, first_id) FROM {{ baskets }})
        JOIN {{ firsts }} AS first USING (first_id)
        WHERE position + 1 < size(item_ids)
        {{ "SORT BY first_id" if is_sorted }}
    )
)
{%- endmacro %}

{# For each itemset of the newest level that is counted, its first item and the slots of the pairs that it is made of. #}
{% macro paths(bitmaps, pair_bitmaps, pairs) -%}
{{ "(SELECT *, prefix_id AS first_id, [first_slot::INTEGER] AS slots FROM %s WHERE twin_id IS NULL)" % (pairs,) if bitmaps == pair_bitmaps else bitmaps }}
{%- endmacro %}
