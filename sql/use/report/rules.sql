{% macro itemsets() %}(SELECT itemset_id, segment_id, fingerprint, support_count FROM {{ schema }}.stored_itemsets WHERE run_id = {{ run_id }}){% endmacro %}
-- One row per chosen rule, with the labels of its sides, and its improvement where the run did not store that.
-- Of an antecedent of more than eight items, only the subsets with one item less are looked at.
WITH chosen AS MATERIALIZED (
    SELECT *, rule_id // {{ factor }} AS antecedent_id, rule_id % {{ factor }} AS consequent_id
    FROM {{ schema }}.stored_rule_rows
    WHERE run_id = {{ run_id }} AND rule_id IN (-1{% for (id,) in ids %},{{ id }}{% endfor %})
), sides AS MATERIALIZED (
    SELECT member.itemset_id, list_sort(list(item), 'ASC') AS labels, list(item_key) AS keys, list(single.fingerprint) AS marks, any_value(single.segment_id) AS segment_id
    FROM {{ schema }}.stored_itemset_items AS member
    JOIN {{ schema }}.stored_items USING (run_id, item_id)
    LEFT JOIN {{ itemsets() }} AS single ON single.itemset_id = member.item_id
    WHERE member.run_id = {{ run_id }} AND member.itemset_id IN (SELECT unnest([antecedent_id, consequent_id]) FROM chosen)
    GROUP BY member.itemset_id
), subsets AS (
    SELECT rule_id, segment_id, right_mark, list_aggregate(list_filter(marks, lambda mark, i: bits >> (i - 1) & 1 = 1), 'bit_xor') AS left_mark
    FROM (
        SELECT rule_id, x.segment_id, x.marks, list_aggregate(y.marks, 'bit_xor') AS right_mark, (1::BIGINT << len(x.marks)) - 1 AS whole,
               unnest(if(len(x.marks) <= 8, range(1, least(whole, 255)), list_transform(range(len(x.marks)), lambda i: whole - (1::BIGINT << i)))) AS bits
        FROM chosen JOIN sides AS x ON x.itemset_id = antecedent_id JOIN sides AS y ON y.itemset_id = consequent_id
        WHERE {{ has_all_subsets }}
    )
), best_simpler AS (
    SELECT rule_id, max({{ simpler_confidence }}) AS simpler
    FROM subsets
    JOIN {{ itemsets() }} AS x ON x.fingerprint = left_mark AND x.segment_id = subsets.segment_id
    JOIN {{ itemsets() }} AS z ON z.fingerprint = xor(left_mark, right_mark) AND z.segment_id = subsets.segment_id
    GROUP BY rule_id
)
SELECT chosen.* REPLACE (x.labels AS antecedent, y.labels AS consequent, coalesce(improvement, {{ improvement }}) AS improvement),
       x.keys AS antecedent_keys, y.keys AS consequent_keys
FROM chosen
JOIN sides AS x ON x.itemset_id = antecedent_id
JOIN sides AS y ON y.itemset_id = consequent_id
LEFT JOIN best_simpler USING (rule_id)
ORDER BY lift DESC, support_count DESC, chosen.antecedent ASC, chosen.consequent ASC, rule_id ASC
