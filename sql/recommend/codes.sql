-- One row per item of the baskets and item of the rules that it stands for: itself, and its categories.
WITH keys AS (
    SELECT code, item::VARCHAR AS item_key FROM {{ catalog }}
    UNION SELECT code, ancestor_key FROM {{ catalog }} JOIN {{ ancestors }} ON item_key = item::VARCHAR
)
SELECT code, item_id, fingerprint, offer
FROM keys
LEFT JOIN (SELECT DISTINCT item_key, item_id, fingerprint FROM {{ nodes }}) USING (item_key)
LEFT JOIN (SELECT DISTINCT item_key, offer FROM {{ rules }}) USING (item_key)
WHERE item_id IS NOT NULL OR offer IS NOT NULL
