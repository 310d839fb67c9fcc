{% set digits = 53 // bits %}
{% set groups = range(parts) | batch(digits) | list %}
-- One row per itemset, with its count in each part side by side. The empty itemset of segment s has the id -1 - s.
-- The counts of {{ digits }} parts are the digits of one sum, which a DOUBLE holds exactly. That is quicker than a sum for each.
SELECT itemset_id{% for n in range(parts) %}, sum{{ n // digits }} // {{ 2 ** (n % digits * bits) }} % {{ 2 ** bits }} AS n{{ n }}{% endfor %}

FROM (
    SELECT itemset_id{% for _ in groups %}, sum(baskets * worth{{ loop.index0 }})::BIGINT AS sum{{ loop.index0 }}{% endfor %}

    FROM (
        SELECT itemset_id, part, support_count::DOUBLE AS baskets FROM {{ counts }}
{% for first, rows in sizes.items() %}
        UNION ALL SELECT -1 - segment_id, {{ first }} + part, basket_count FROM {{ rows }}
{% endfor %}
        -- Those that are in no basket get a row too, since DuckDB finds a row by its position only in an inner join.
        UNION ALL SELECT DISTINCT unnest([itemset_id, -1 - segment_id])::INTEGER, 0, 0 FROM {{ itemsets }}
    )
    JOIN (
        SELECT part{% for _ in groups %}, if(part // {{ digits }} = {{ loop.index0 }}, 1::BIGINT << (part % {{ digits }} * {{ bits }}), 0)::DOUBLE AS worth{{ loop.index0 }}{% endfor %}

        FROM range({{ parts }}) AS parts (part)
    ) USING (part)
    GROUP BY itemset_id
)
