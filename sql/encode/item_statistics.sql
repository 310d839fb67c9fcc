-- One row: what the plan is chosen from.
SELECT (SELECT list([size, min_count, baskets]) FROM {{ of_baskets }}),
       coalesce(max(support_count), 0) AS most_baskets, coalesce(quantile_disc(support_count, 0.9), 0) AS typical_baskets
FROM {{ items }}
