-- One row: what the plan is chosen from.
SELECT pair_occurrences, largest_basket, giant_baskets, most_baskets, typical_baskets,
       {{ "ceil(shares)::BIGINT" if segments else "pair_occurrences // %d" % min_count }} AS most_pairs
FROM (
    SELECT coalesce(sum(len(item_ids) * (len(item_ids) - 1) // 2), 0) AS pair_occurrences,
           coalesce(max(len(item_ids)), 0) AS largest_basket,
{% if segments %}
           coalesce(sum(len(item_ids) * (len(item_ids) - 1) / 2 / min_count), 0) AS shares,
{% endif %}
           count(*) FILTER (len(item_ids) > {{ giant_size }}) AS giant_baskets
    FROM {{ baskets }}
)
CROSS JOIN (
    SELECT coalesce(max(support_count), 0) AS most_baskets, coalesce(quantile_disc(support_count, 0.9), 0) AS typical_baskets
    FROM {{ items }}
)
