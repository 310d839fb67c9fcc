-- One row per prefix of an antecedent, from its rarest item, known by the XOR of its items' fingerprints.
SELECT node, item_id, item_key, fingerprint, bool_or(has_more) AS has_more
FROM (
    SELECT bit_xor(fingerprint) OVER by_item AS node, item_id, item_key, fingerprint, lead(item_id) OVER by_item IS NOT NULL AS has_more
    FROM {{ members }} SEMI JOIN {{ rules }} ON antecedent_id = itemset_id
    WINDOW by_item AS (PARTITION BY itemset_id ORDER BY item_id)
)
GROUP BY ALL
