-- One row: what the plan is chosen from.
SELECT pair_occurrences, largest_basket, giant_baskets, most_baskets, typical_baskets,
       {{ "ceil(shares)::BIGINT" if segments else "pair_occurrences // %d" % min_count }} AS most_pairs
FROM {{ w.gathered }}(
    SELECT coalesce(sum({{ w.size }}(item_ids)::BIGINT * ({{ w.size }}(item_ids) - 1) {{ w.div }} 2), 0) AS pair_occurrences,
           coalesce(max({{ w.size }}(item_ids)), 0) AS largest_basket,
{% if segments %}
           coalesce(sum({{ w.size }}(item_ids)::BIGINT * ({{ w.size }}(item_ids) - 1) / 2 / min_count), 0) AS shares,
{% endif %}
           count(*) FILTER (WHERE {{ w.size }}(item_ids) > {{ giant_size }}) AS giant_baskets
    FROM {{ baskets }}
){{ w.end }}
CROSS JOIN (
    SELECT coalesce(max(support_count), 0) AS most_baskets, coalesce(quantile_disc(support_count, 0.9), 0) AS typical_baskets
    FROM {{ items }}
)
