-- One row per rule or test, with the customers of its itemset. `repeats` are the baskets that are not a customer's first.
-- The design effect is how many of the baskets the customer of an average one has.
SELECT rule.*, coalesce(customer_count, 0) AS customer_count, coalesce(top_customer_baskets, 0) AS top_customer_baskets,
       coalesce(repeats, 0) AS repeats, 1 + coalesce(repeat_pairs / support_count, 0) AS design_effect
FROM {{ rules }} AS rule LEFT JOIN {{ customers }} USING (itemset_id)
