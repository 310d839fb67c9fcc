{% from "db/macros.sql" import union %}
-- One row per itemset that any customer bought. Each customer was counted in one place.
SELECT itemset_id, sum(customer_count)::BIGINT AS customer_count, max(top_customer_baskets) AS top_customer_baskets,
       sum(repeats)::BIGINT AS repeats, sum(repeat_pairs)::DOUBLE AS repeat_pairs
FROM {{ union(counts) }} GROUP BY itemset_id
