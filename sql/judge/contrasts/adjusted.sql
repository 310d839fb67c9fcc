{% from "judge/macros.sql" import log_tail, log_tail_with_customers %}
{% from "judge/contrasts/macros.sql" import critical, matters, tail_cells %}
-- One row per test that also passes within the classes of size, and whatever the customers' habits.
SELECT segment_id, left_codes, code, support_count, antecedent_count, consequent_count, basket_count, is_up, expected_count,
       greatest({{ log_tail("k", "n", "e") }}{{ ", " ~ log_tail_with_customers("k", "n", "e", "repeats", "effect") if customers }}) AS log_p
FROM (
    SELECT test.*, {{ tail_cells("expected_count") }}
{% if customers %}
         -- What a segment lacks would have had the habits that the items have elsewhere.
         , if(is_up, coalesce(own.repeats, 0), k) AS repeats
         , 1 + greatest(own.repeat_pairs / nullif(support_count, 0), pooled.repeat_pairs / consequent_count, 0) AS effect
{% endif %}
    FROM {{ tests }} AS test
{% if customers %}
    LEFT JOIN {{ customers }} AS own ON own.itemset_id = test.itemset_id
    LEFT JOIN {{ customers }} AS pooled ON pooled.itemset_id = test.consequent_id
{% endif %}
    {{ computed_once }}
)
WHERE {{ matters("expected_count", least_ratio) }} AND log_p <= {{ critical(log_alpha, item_count) }}
