-- One row per rule that is not beaten by one with an item less, which would apply wherever it does.
WITH keyed AS (
    SELECT place, item_key, antecedent_id, node
    FROM {{ rules }} JOIN (SELECT itemset_id AS antecedent_id, bit_xor(fingerprint) AS node FROM {{ members }} GROUP BY ALL) USING (antecedent_id)
)
SELECT place::INTEGER AS place, (dense_rank() OVER (ORDER BY item_key))::INTEGER AS offer, item_key, antecedent_id, node
FROM keyed
WHERE place NOT IN (
    SELECT rule.place
    FROM keyed AS rule
    JOIN {{ members }} AS member ON member.itemset_id = rule.antecedent_id
    JOIN keyed AS simpler ON simpler.node = xor(rule.node, member.fingerprint) AND simpler.item_key = rule.item_key
    WHERE simpler.place < rule.place
)
