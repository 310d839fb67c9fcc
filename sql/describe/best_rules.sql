{% from "macros.sql" import union %}
-- One row for each of the best few itemsets: its rule with the highest lower bound on lift.
WITH rules AS NOT MATERIALIZED (
    SELECT *, {{ bound }} AS bound FROM {{ union(rules) }}
), best_itemsets AS (
    SELECT itemset_id, size, items, fingerprint
    FROM {{ union(labels) }}
    JOIN (SELECT itemset_id, max(bound) AS best_bound FROM rules GROUP BY itemset_id) USING (itemset_id)
    ORDER BY best_bound DESC, size, items, fingerprint
    LIMIT {{ most }}
), finalists AS MATERIALIZED (
    SELECT rules.*, best_itemsets.items, best_itemsets.fingerprint FROM rules JOIN best_itemsets USING (itemset_id)
    QUALIFY bound = max(bound) OVER (PARTITION BY itemset_id)
), sides AS MATERIALIZED (
    SELECT itemset_id AS side_id, list(label ORDER BY label) AS labels
    FROM (SELECT itemset_id, item_id FROM {{ union(links) }} UNION ALL SELECT item_id, item_id FROM {{ items }})
    SEMI JOIN (SELECT unnest([antecedent_id, consequent_id]) AS itemset_id FROM finalists) USING (itemset_id)
    JOIN {{ items }} USING (item_id)
    GROUP BY itemset_id
)
SELECT antecedent.labels, consequent.labels, support_count, {{ measures | join(", ") }}, bound
FROM finalists
JOIN sides AS antecedent ON antecedent.side_id = antecedent_id
JOIN sides AS consequent ON consequent.side_id = consequent_id
QUALIFY row_number() OVER (PARTITION BY itemset_id ORDER BY antecedent.labels) = 1
ORDER BY bound DESC, size, items, fingerprint
