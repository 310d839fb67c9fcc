{% from "judge/macros.sql" import log_tail %}
-- One row per pair that is significantly rare, whichever item is taken as the consequent.
WITH tests AS (
    SELECT *, (most - support_count)::DOUBLE AS k, (most - fewest)::DOUBLE AS n
{% if free_variance is none %}
         , expected_count AS chance
{% else %}
         , {{ free_variance | literal }} AS variance, fewest + (expected_count - fewest) * {{ room_left }} AS chance
{% endif %}
    FROM {{ tests }}
), pairs AS (
    SELECT itemset_id, min(chance) AS expected_count, max({{ log_tail("(k / effect)", "(n / effect)", "((most - chance) / effect)") }}) AS log_bound, max(effect) AS effect
{% if customers %}
    -- One customer may buy one item week after week, and never the other.
    FROM (
        SELECT test.*, least(x.design_effect, y.design_effect) AS effect
        FROM tests AS test JOIN {{ customers }} AS x ON x.itemset_id = antecedent_id JOIN {{ customers }} AS y ON y.itemset_id = consequent_id
    )
{% else %}
    FROM (SELECT *, 1 AS effect FROM tests)
{% endif %}
    GROUP BY itemset_id
)
SELECT first_id, second_id, together, expected_count, exp(log_p) AS p_value,
       {{ "if(effect = 1, log_p, log_bound)" if is_fishers else "log_bound" }} AS adjusted_log_p
FROM {{ pairs }} JOIN pairs USING (itemset_id)
WHERE adjusted_log_p <= {{ (-evidence) | literal }}
