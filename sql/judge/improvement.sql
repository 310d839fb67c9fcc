{% from "db/macros.sql" import packed, union %}
-- One row per rule, with how far its confidence is above that of every simpler rule.
SELECT rule.*, {{ improvement }} AS improvement
FROM {{ rules }} AS rule JOIN {{ union(bests) }} ON sides = {{ packed("antecedent_id", "consequent_id") }}
{% if only_improving %}
WHERE improvement > 0
{% endif %}
