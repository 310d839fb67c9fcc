{% from "db/macros.sql" import in_batch %}
-- One row per itemset, with its count in each part side by side. The empty itemset of segment s has the id -1 - s.
SELECT itemset_id{% for n in range(parts) %}, coalesce(counts[list_position(parts, {{ n }})], 0) AS n{{ n }}{% endfor %}

FROM (
    SELECT itemset_id, list(part) AS parts, list(support_count) AS counts
    FROM (
        SELECT itemset_id, part, support_count FROM {{ counts }}
        UNION ALL SELECT -1 - segment_id, part, basket_count FROM {{ sizes }}
        -- Those that are in no basket get a row too, since DuckDB finds a row by its position only in an inner join.
        UNION ALL SELECT DISTINCT unnest([itemset_id, -1 - segment_id])::INTEGER, -1, 0 FROM {{ itemsets }}
    )
    WHERE {{ in_batch("itemset_id", batch, batches) }}
    GROUP BY itemset_id
)
