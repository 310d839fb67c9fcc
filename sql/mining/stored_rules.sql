-- One row per rule, as it is stored.
SELECT antecedent_id, consequent_id, support_count{% for name in rules.details %}, {{ "exp(log_p) AS p_value" if name == "log_p" else name }}{% endfor %}

FROM {{ rules }}
