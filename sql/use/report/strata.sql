-- One row per pooled rule that has at most half its excess left within the segments, with its counts in all baskets and in
-- each segment where they are known. The other segments stand together as one.
WITH strata AS (
    SELECT place, any_value([rule.support_count, antecedent_count, consequent_count, rule.basket_count]) AS pooled,
           list([z.support_count, x.support_count, y.support_count, part.basket_count]) AS known,
           sum(x.support_count::DOUBLE * y.support_count / part.basket_count) AS expected,
           sum(x.support_count) AS lefts, sum(y.support_count) AS rights, sum(part.basket_count) AS baskets
    FROM (FROM {{ rules }} WHERE segment IS NULL) AS rule
    JOIN {{ itemsets }} AS z ON z.fingerprint = xor(left_mark, right_mark) AND z.segment_id > 0
    JOIN {{ itemsets }} AS x ON x.fingerprint = left_mark AND x.segment_id = z.segment_id
    JOIN {{ itemsets }} AS y ON y.fingerprint = right_mark AND y.segment_id = z.segment_id
    JOIN {{ segments }} AS part ON part.segment_id = z.segment_id
    GROUP BY place
)
SELECT place, pooled, known FROM strata
WHERE (pooled[1] - expected - (pooled[2] - lefts)::DOUBLE * (pooled[3] - rights) / greatest(pooled[4] - baskets, 1))
      / nullif(pooled[1] - pooled[2]::DOUBLE * pooled[3] / pooled[4], 0) <= 0.5001
