-- One row per rule, with how it fares in the held-out baskets. By Holm's method, a segment's rules hold from the
-- lowest p-value up to the first that is above alpha divided by the number of rules that are left.
WITH held_out AS NOT MATERIALIZED (
    SELECT antecedent_id, consequent_id, segment_id, greatest(log_p, adjusted_log_p) AS holdout_log_p,
           support_count AS holdout_count, {{ confidence }} AS holdout_confidence, {{ lift }} AS holdout_lift,
           support_count / nullif(expected_count, 0) AS holdout_adjusted_lift
    FROM {{ tests }}
), failures AS (
    SELECT segment_id, min(holdout_log_p) AS first_failure
    FROM (
        SELECT segment_id, holdout_log_p, count(*) AS tied,
               sum(tied) OVER (PARTITION BY segment_id ORDER BY holdout_log_p DESC) AS rules_left
        FROM held_out GROUP BY segment_id, holdout_log_p
    )
    WHERE holdout_log_p > ln({{ alpha | literal }} / rules_left)
    GROUP BY segment_id
)
SELECT rule.*, holdout_count, holdout_confidence, holdout_lift, holdout_adjusted_lift, holdout_log_p < coalesce(first_failure, 1) AS holds
FROM {{ rules }} AS rule
JOIN held_out USING (antecedent_id, consequent_id)
LEFT JOIN failures ON failures.segment_id = rule.segment_id
