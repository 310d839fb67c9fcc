{% from "db/macros.sql" import packed, union %}
-- One row per rule: the best confidence of those with a smaller antecedent that is not empty, and with its own.
{% if shorter %}
SELECT sides, simpler, greatest(simpler, confidence) AS best
FROM (
    SELECT rule.sides, max(simpler.best) AS simpler, any_value(confidence) AS confidence
    FROM (SELECT {{ packed("antecedent_id", "consequent_id") }} AS sides, * FROM {{ union(rules) }} {{ computed_once }}) AS rule
    JOIN (SELECT itemset_id, {{ packed("subset_id", "0") }} AS subset FROM {{ links }}) AS link ON link.itemset_id = rule.antecedent_id
    JOIN {{ shorter }} AS simpler ON simpler.sides = link.subset | rule.consequent_id
    GROUP BY rule.sides
)
{% else %}
SELECT {{ packed("antecedent_id", "consequent_id") }} AS sides, 0::DOUBLE AS simpler, confidence AS best FROM {{ union(rules) }}
{% endif %}
