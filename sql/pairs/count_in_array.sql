-- One row per frequent pair: each basket's list of items joined to itself, counted.
WITH counts AS (
    -- The remainder changes nothing. It proves the range of the key, so that DuckDB counts in an array.
    SELECT (first_key + second_id)::UINTEGER % {{ item_count * item_count }} AS pair, count(*) AS support_count
    FROM (
        SELECT first_id, first_id::INTEGER * {{ item_count }} AS first_key, unnest(item_ids) AS second_id
        FROM (SELECT unnest(item_ids) AS first_id, item_ids FROM {{ baskets }})
    )
    WHERE second_id > first_id
    GROUP BY pair
)
{% include "pairs/frequent.sql" %}
