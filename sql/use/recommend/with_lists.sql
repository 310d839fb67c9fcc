-- One row per stored recommendation, with its reason as a list of labels.
WITH chosen AS NOT MATERIALIZED (
    SELECT * FROM {{ schema }}.recommendations WHERE run_id = {{ run_id }}
), sides AS (
    SELECT itemset_id, list_sort(list(item), 'ASC') AS labels
    FROM {{ schema }}.itemset_items
    WHERE run_id = {{ run_id }} AND itemset_id IN (SELECT rule_id // {{ factor }} FROM chosen)
    GROUP BY itemset_id
)
SELECT chosen.* REPLACE (coalesce(labels, if(antecedent IS NULL, NULL, [antecedent])) AS antecedent)
FROM chosen LEFT JOIN sides ON itemset_id = rule_id // {{ factor }}
ORDER BY basket_id ASC, rank ASC
