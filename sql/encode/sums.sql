{% from "db/macros.sql" import union %}
-- One row per item that is in a basket of any batch.
SELECT code, sum(baskets)::BIGINT AS support_count FROM {{ union(counts) }} GROUP BY code
