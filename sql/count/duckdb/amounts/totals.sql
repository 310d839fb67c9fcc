{% from "db/macros.sql" import union %}
-- One row per itemset that is in any basket, and item of it: the item's value there, exactly.
SELECT itemset_id, code, sum(amount)::DECIMAL(38, 0) * {{ "0.%s1" % ("0" * (decimals - 1)) if decimals else 1 }} AS revenue
FROM {{ union(sums) }} JOIN {{ items }} USING (item_id)
GROUP BY itemset_id, code
