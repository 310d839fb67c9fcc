{% from "db/macros.sql" import union %}
-- One row per itemset that any customer bought. Each customer was counted in one slice.
SELECT itemset_id, sum(baskets - coalesce(repeats, 0))::BIGINT AS customer_count, coalesce(max(most), 1) AS top_customer_baskets,
       coalesce(sum(repeats), 0)::BIGINT AS repeats, coalesce(sum(repeat_pairs), 0)::DOUBLE AS repeat_pairs
FROM {{ union(counts) }} GROUP BY itemset_id
