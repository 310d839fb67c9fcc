-- One row per segment and item, and one with no item for the whole segment: its rules that are not on the page.
WITH missing AS NOT MATERIALIZED (FROM {{ every }} ANTI JOIN {{ rules }} USING (rule_id))
SELECT segment, item, sum(rules)::BIGINT
FROM (SELECT segment, itemset_id, count(*) AS rules FROM (SELECT segment, unnest([antecedent_id, consequent_id]) AS itemset_id FROM missing) GROUP BY ALL)
JOIN {{ members }} USING (itemset_id)
JOIN {{ items }} USING (item_id)
GROUP BY ALL
UNION ALL
SELECT segment, NULL, count(*) FROM missing GROUP BY segment
ORDER BY ALL
