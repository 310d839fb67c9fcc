-- One row per itemset: its customers among some baskets, and the baskets of the one who has most.
SELECT itemset_id, count(*) AS customer_count, max(baskets) AS top_customer_baskets
FROM (SELECT itemset_id, count(*) AS baskets FROM {{ occurrences }} JOIN {{ customers }} USING (basket_no) GROUP BY itemset_id, customer_no)
GROUP BY itemset_id
