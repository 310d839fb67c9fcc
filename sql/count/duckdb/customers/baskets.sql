-- One row per basket that has a customer. Those of one customer follow each other.
SELECT item_ids, (dense_rank() OVER (ORDER BY customer))::INTEGER AS customer_no FROM {{ baskets }} WHERE customer IS NOT NULL ORDER BY customer_no
