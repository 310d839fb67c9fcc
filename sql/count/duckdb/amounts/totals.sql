{% from "db/macros.sql" import union %}
-- One row per itemset that is in any basket: the value of its items there.
SELECT itemset_id, sum(amount)::DOUBLE / {{ unit }} AS revenue FROM {{ union(sums) }} GROUP BY itemset_id
