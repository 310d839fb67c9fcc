-- One row per rule that has enough customers.
SELECT * FROM (
    SELECT rule.*, coalesce(customer_count, 0) AS customer_count, coalesce(top_customer_baskets, 0) AS top_customer_baskets
    FROM {{ rules }} AS rule LEFT JOIN {{ customers }} USING (itemset_id)
)
WHERE customer_count >= {{ least }}
