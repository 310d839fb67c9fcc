-- One row per segment and short rule with one item on the right: its own, and the pooled ones whose left side is frequent there.
WITH short AS (
    SELECT x.segment_id, x.codes AS left_codes, y.codes[1] AS code, rule.support_count / antecedent_count AS confidence
    FROM {{ rules }} AS rule
    JOIN {{ known }} AS x ON x.itemset_id = antecedent_id
    JOIN (FROM {{ known }} WHERE len(codes) = 1) AS y ON y.itemset_id = consequent_id
    WHERE size <= {{ longest }}
)
SELECT *, list_sort(list_append(left_codes, code)) AS codes
FROM (
    SELECT segment_id, left_codes, code FROM short WHERE segment_id > 0
    UNION
    SELECT own.segment_id, left_codes, code
    FROM {{ known }} AS own JOIN (FROM short WHERE segment_id = 0) ON left_codes = own.codes
    WHERE own.segment_id > 0 AND own.support_count * confidence >= {{ fewest }}
)
