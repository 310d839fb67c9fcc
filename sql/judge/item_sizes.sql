{% set segments = baskets.segments %}
-- One row per segment and item that is frequent or among the commonest: its baskets in each class of size, as JSON.
-- Code 0 stands for all baskets.
WITH wanted AS (
    SELECT 0 AS segment_id, code FROM {{ baskets.item_counts }}
    WHERE support_count >= (SELECT least(min(support_count), {{ min_count }}) FROM (FROM {{ baskets.item_counts }} ORDER BY support_count DESC LIMIT {{ top_items }}))
{% if segments %}
    UNION
    SELECT segment_id, code FROM {{ segments.item_counts }} JOIN {{ segments.table }} USING (segment_id) WHERE support_count >= min_count
{% endif %}
), lists AS (
    SELECT segment_id, code, list(part) AS parts, list(baskets) AS numbers
    FROM (
        SELECT segment_id, code, part, baskets FROM {{ counts }} SEMI JOIN wanted USING (segment_id, code)
        UNION ALL
{% if sizes %}
        SELECT segment_id, 0, part, basket_count FROM {{ sizes }}
{% else %}
        SELECT 0, 0, unnest({{ totals | list }}), unnest({{ totals.values() | list }})
{% endif %}
    )
    GROUP BY segment_id, code
)
SELECT segment_id, lists.code, item::VARCHAR AS item_key,
       list_transform(range({{ parts }}), lambda n: coalesce(numbers[list_position(parts, n)], 0))::VARCHAR AS counts
FROM {{ baskets.dictionary }} AS named RIGHT JOIN lists ON lists.code = named.code
