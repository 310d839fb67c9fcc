{% from "judge/macros.sql" import log_tail, log_tail_with_customers %}
-- One row per test, with the logarithm of its p-value within the classes of size.
-- In each class the count is hypergeometric, and so a sum of independent trials. In one class, the test is Fisher's.
SELECT * EXCLUDE (fewest, most, k, n, e), greatest({{ "log_p" if is_one_class else log_tail("k", "n", "e") }}
{% if has_customers %}
     , if(customer_count = 0, '-inf'::DOUBLE, {{ log_tail_with_customers("k", "n", "e", "repeats", "design_effect") }})
{% endif %}
       ) AS adjusted_log_p
FROM (SELECT *, (support_count - fewest)::DOUBLE AS k, (most - fewest)::DOUBLE AS n, expected_count - fewest AS e FROM {{ tests }} {{ computed_once }})
