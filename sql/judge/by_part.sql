-- One row per itemset, with its count in each part side by side. The empty itemset of segment s has the id -1 - s.
SELECT itemset_id{% for n in range(parts) %}, coalesce(max(support_count) FILTER (part = {{ n }}), 0) AS n{{ n }}{% endfor %}

FROM (
    SELECT itemset_id, part, support_count FROM {{ counts }}
    UNION ALL SELECT -1 - segment_id, part, basket_count FROM {{ sizes }}
    -- Those that are in no basket get a row too, since DuckDB looks a row up by its position only in an inner join.
    UNION ALL SELECT DISTINCT unnest([itemset_id, -1 - segment_id])::INTEGER, NULL, NULL FROM {{ itemsets }}
)
GROUP BY itemset_id
