{% from "db/macros.sql" import packed, union %}
-- One row per rule whose antecedent has {{ level.size }} items, and that is a rule of the run or competes with one.
WITH own AS NOT MATERIALIZED (
    SELECT itemset_id, antecedent_id, consequent_id, {{ confidence("support_count", "antecedent_count") }} AS confidence
    FROM {{ rules }} WHERE antecedent_id BETWEEN {{ level.first_id }} AND {{ level.first_id + level.rows - 1 }}
)
SELECT * FROM own
{% if longer %}
UNION ALL
SELECT link.subset_id, antecedent_id, consequent_id, {{ confidence("link.subset_count", "antecedent_count") }}
FROM {{ union(links[level.size:]) }} AS link
JOIN (
    SELECT subset_id AS antecedent_id, consequent_id, any_value(subset_count) AS antecedent_count,
           min({{ packed("rule.itemset_id", "item_id") }}) AS itemset_and_item
    FROM {{ longer }} AS rule
    JOIN {{ links[level.size - 1] }} AS link ON link.itemset_id = rule.antecedent_id
    ANTI JOIN own ON {{ packed("own.antecedent_id", "own.consequent_id") }} = {{ packed("link.subset_id", "rule.consequent_id") }}
    GROUP BY ALL
) ON itemset_and_item = {{ packed("link.itemset_id", "link.item_id") }}
{% endif %}
