{% from "judge/contrasts/macros.sql" import with_itemsets %}
-- One row per test, with the ids of its itemsets. The empty itemset of segment s has the id -1 - s.
SELECT test.*, itemset.itemset_id, coalesce(antecedent.itemset_id, -1 - test.segment_id) AS antecedent_id,
       consequent.itemset_id AS consequent_id, coalesce(among.itemset_id, -1) AS among_id
FROM {{ tests }} AS test
{{ with_itemsets(itemsets) }}
