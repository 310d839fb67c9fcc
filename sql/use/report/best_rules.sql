{% macro best(most) %}[{% for name in rankings %}{{ ", " if not loop.first }}max_by(rule_id, by_{{ name }}, {{ most }}){% endfor %}]{% endmacro %}
-- One row per rule that the page has room for. The findings come first, then each segment's and item's best, then their next.
-- An item has an id for each segment, and so a list there by each ranking. Lift breaks ties, as it does in `rules`.
WITH scored AS NOT MATERIALIZED (
    SELECT rule_id, segment, antecedent_id, consequent_id
{% for name in rankings %}
         , {{ "-ln(p_value + 1e-320)" if name == "p_value" else name ~ "::DOUBLE" }} * (1 + 1e-10 * lift / (1 + lift)) AS by_{{ name }}
{% endfor %}
    FROM {{ rules }}
), lists AS (
    SELECT 1.0 AS start, 1 / {{ weight }} AS step, unnest({{ best(of_segment) }}) AS ids FROM scored GROUP BY segment
    UNION ALL
    SELECT if(segment IS NULL, 1, 1.5), 1, unnest({{ best(of_item) }})
    FROM (SELECT *, unnest([antecedent_id, consequent_id]) AS itemset_id FROM scored) JOIN {{ members }} USING (itemset_id)
    GROUP BY segment, item_id
    UNION ALL
    SELECT 0, 0, '{{ findings }}'::BIGINT[]
), turns AS (
    SELECT rule_id, min(turn) AS turn
    FROM (SELECT unnest(ids) AS rule_id, start + step * (generate_subscripts(ids, 1) - 1) AS turn FROM lists)
    GROUP BY rule_id
)
SELECT * FROM {{ rules }} SEMI JOIN (FROM turns ORDER BY turn, rule_id LIMIT {{ most }}) USING (rule_id)
