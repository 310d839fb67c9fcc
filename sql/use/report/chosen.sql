{% set rules %}{{ schema }}.stored_rule_rows WHERE run_id = {{ run_id }}{% endset %}
{% set order = "antecedent_size + consequent_size ASC, %s DESC, rule_id ASC" % bound %}
-- One row per rule that the page has room for: those of highest lift, then the shortest, and of those the surest.
(SELECT rule_id FROM {{ rules }} AND segment IS NULL ORDER BY lift DESC, support_count DESC, rule_id ASC LIMIT {{ most // 10 }})
UNION
(SELECT rule_id FROM {{ rules }} AND segment IS NULL ORDER BY {{ order }} LIMIT {{ most - most // 10 }})
{% if per_segment %}
UNION
(SELECT rule_id FROM {{ rules }} AND segment IN ({{ segments | map("literal") | join(", ") }}) QUALIFY row_number() OVER (PARTITION BY segment ORDER BY {{ order }}) <= {{ per_segment }})
{% endif %}
