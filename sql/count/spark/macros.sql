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
