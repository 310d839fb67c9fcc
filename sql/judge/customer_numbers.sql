-- One row per basket that has a customer: a number for that customer.
SELECT basket_no, min(basket_no) OVER (PARTITION BY customer) AS customer_no FROM {{ baskets }} WHERE customer IS NOT NULL
