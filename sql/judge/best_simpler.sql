{% from "macros.sql" import packed, union %}
-- One row per rule: the best confidence of those with a smaller antecedent that is not empty, and with its own.
SELECT {{ packed("antecedent_id", "consequent_id") }} AS sides,
{% if shorter %}
       max(simpler.best) AS simpler, greatest(max(simpler.best), any_value(confidence)) AS best
FROM {{ union(rules) }} AS rule
JOIN {{ links }} AS link ON link.itemset_id = rule.antecedent_id
JOIN {{ shorter }} AS simpler ON simpler.sides = {{ packed("link.subset_id", "rule.consequent_id") }}
GROUP BY 1
{% else %}
       0::DOUBLE AS simpler, confidence AS best
FROM {{ union(rules) }}
{% endif %}
