-- One row per wanted itemset of a level: its customers, and the baskets of the one who has most.
SELECT itemset_id, count(*) AS customer_count, max(baskets) AS top_customer_baskets
FROM (
    SELECT itemset_id, count(*) AS baskets
    FROM (
{% include "count/recount/occurrences.sql" %}

    )
    JOIN (SELECT basket_no, customer_no FROM {{ baskets }} WHERE customer_no IS NOT NULL) USING (basket_no)
    GROUP BY itemset_id, customer_no
)
GROUP BY itemset_id
