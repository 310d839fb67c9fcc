-- One row per itemset: its customers among some baskets, the baskets of the one who has most, and how often they return.
SELECT itemset_id, count(*) AS customer_count, max(baskets) AS top_customer_baskets,
       sum(baskets - 1) AS repeats, sum(baskets * (baskets - 1)) AS repeat_pairs
FROM (SELECT itemset_id, count(*) AS baskets FROM {{ occurrences }} JOIN {{ customers }} USING (basket_no) GROUP BY itemset_id, customer_no)
GROUP BY itemset_id
