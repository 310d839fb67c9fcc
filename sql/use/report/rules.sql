-- One row per rule of the page, numbered in the order of its sides, and whether it adds anything to a simpler rule.
-- Of an antecedent of more than eight items, only the subsets with one item less are looked at.
WITH subsets AS (
    SELECT itemset_id AS antecedent_id, segment_id, list_aggregate(list_filter(marks, lambda mark, i: bits >> (i - 1) & 1 = 1), 'bit_xor') AS left_mark
    FROM (
        SELECT *, (1::BIGINT << len(marks)) - 1 AS whole,
               unnest(if(len(marks) <= 8, range(1, least(whole, 255)), list_transform(range(len(marks)), lambda i: whole - (1::BIGINT << i)))) AS bits
        FROM {{ sides }}
        WHERE {{ has_all_subsets }} AND itemset_id IN (SELECT antecedent_id FROM {{ rules }} WHERE improvement IS NULL)
    )
), best_simpler AS (
    SELECT rule_id, max({{ simpler_confidence }}) AS simpler
    FROM subsets
    JOIN {{ itemsets }} AS x ON x.fingerprint = left_mark AND x.segment_id = subsets.segment_id
    JOIN (SELECT rule_id, antecedent_id, fingerprint AS right_mark FROM {{ rules }} JOIN {{ sides }} ON itemset_id = consequent_id) USING (antecedent_id)
    JOIN {{ itemsets }} AS z ON z.fingerprint = xor(left_mark, right_mark) AND z.segment_id = subsets.segment_id
    GROUP BY rule_id
), judged AS (
    SELECT *, coalesce(improvement, {{ improvement }}) AS gain, confidence - gain AS to_beat
    FROM {{ rules }} LEFT JOIN best_simpler USING (rule_id)
)
SELECT judged.*, x.place AS left_place, y.place AS right_place, x.fingerprint AS left_mark, y.fingerprint AS right_mark,
       row_number() OVER (ORDER BY x.place, y.place) - 1 AS place, gain <= 0 AS is_redundant,
       gain > {{ standard_errors }} * sqrt(greatest(to_beat * (1 - to_beat), 0) / antecedent_count) AS is_essential
FROM judged JOIN {{ sides }} AS x ON x.itemset_id = antecedent_id JOIN {{ sides }} AS y ON y.itemset_id = consequent_id
