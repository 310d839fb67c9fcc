-- One row: what the plan is chosen from.
SELECT *
FROM (
    SELECT coalesce(sum(len(item_ids) * (len(item_ids) - 1) // 2), 0) AS pair_occurrences,
           coalesce(max(len(item_ids)), 0) AS largest_basket,
           count(*) FILTER (len(item_ids) > {{ giant_size }}) AS giant_baskets
    FROM {{ baskets }}
)
CROSS JOIN (
    SELECT coalesce(max(support_count), 0) AS most_baskets, coalesce(quantile_disc(support_count, 0.9), 0) AS typical_baskets
    FROM {{ items }}
)
