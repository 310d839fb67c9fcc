-- One row per frequent item, numbered from the rarest: the first item of an itemset then bounds its baskets tightly.
{% if segments %}
-- An item has an id of its own in each segment, so the same joins mine all segments at once.
{% endif %}
SELECT code, item_key, label, support_count,
       (row_number() OVER (ORDER BY {{ "segment_id, " if segments }}support_count, item_key) - 1)::INTEGER AS item_id,
       {{ "segment_id, basket_count, min_count" if segments else "0 AS segment_id" }}
FROM {{ named_items }}
JOIN (
    SELECT * FROM {{ item_counts }}{{ " JOIN %s USING (segment_id)" % (segments,) if segments }}
    WHERE support_count >= {{ "min_count" if segments else min_count }}
) ON code = id
