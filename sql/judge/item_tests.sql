{% from "db/macros.sql" import union %}
-- One row per rule and item of its antecedent of several: the counts among the baskets that hold the other items.
-- Rules with an item that does not raise the confidence at all need no test, and are left out.
WITH tests AS (
    SELECT side.*, link.subset_count AS with_consequent
    FROM {{ union(links) }} AS link
    JOIN (
        SELECT rule.itemset_id, antecedent_id, rule.support_count, antecedent_count, log_critical, link.item_id, link.subset_count AS others
        FROM {{ union(links) }} AS link JOIN {{ rules }} AS rule ON rule.antecedent_id = link.itemset_id
    ) AS side USING (itemset_id, item_id)
)
SELECT * FROM tests
QUALIFY bool_and(support_count::HUGEINT * others > with_consequent::HUGEINT * antecedent_count) OVER (PARTITION BY itemset_id, antecedent_id)
