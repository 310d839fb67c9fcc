{% from "db/macros.sql" import union %}
-- One row per item and companion, as it is stored.
SELECT item.item_key, item.label AS item, rank, other.item_key AS companion_key, other.label AS companion, pair.support_count,
       pair.support_count / item.support_count AS confidence,
       pair.support_count::DOUBLE * {{ basket_count }} / (item.support_count::DOUBLE * other.support_count) AS lift,
       basis, item.support_count AS item_count
FROM (
    SELECT code, other_code, rank, basis, coalesce(together, 0) + coalesce(counted.support_count, 0) AS support_count
    FROM {{ lists }} LEFT JOIN {{ union(counts) }} AS counted USING (itemset_id)
) AS pair
JOIN {{ items }} AS item USING (code)
JOIN {{ items }} AS other ON other.code = other_code
ORDER BY item.item_key, rank
