-- One row per rule, as it is stored.
SELECT antecedent_id, consequent_id, support_count{% for name in rules.details %}, {{ "exp(%s) AS %s" % (name, name | replace("log_p", "p_value")) if "log_p" in name else name }}{% endfor %}

FROM {{ rules }}
