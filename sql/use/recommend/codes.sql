-- One row per item of the baskets and item of the rules that it stands for: as part of an antecedent, or as an offer.
SELECT code, item_id, fingerprint, offer
FROM (SELECT DISTINCT item_key, item_id, fingerprint FROM {{ nodes }})
FULL JOIN (SELECT DISTINCT item_key, offer FROM {{ rules }}) USING (item_key)
JOIN {{ keys }} USING (item_key)
