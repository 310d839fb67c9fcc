{% from "db/macros.sql" import union %}
-- One row per itemset, with the longest itemset that is in exactly the same baskets. That may be itself.
WITH RECURSIVE twins AS MATERIALIZED (
    SELECT subset_id, min(itemset_id) AS superset_id FROM {{ union(links) }} WHERE support_count = subset_count GROUP BY subset_id
), stood_for AS (
    SELECT subset_id AS itemset_id, superset_id AS stand_in_id FROM twins WHERE superset_id NOT IN (SELECT subset_id FROM twins)
    UNION ALL
    SELECT subset_id, stand_in_id FROM twins JOIN stood_for ON itemset_id = superset_id
)
SELECT itemset_id, coalesce(stand_in_id, itemset_id) AS stand_in_id FROM {{ ids }} LEFT JOIN stood_for USING (itemset_id)
