-- One row per frequent item, with the figures of its segment.
{% if segments %}
SELECT item_id, support_count, segment_id, item.basket_count, item.min_count, item_count
FROM {{ items }} AS item JOIN {{ segments }} USING (segment_id)
{% else %}
SELECT item_id, support_count, segment_id, {{ baskets.basket_count }}::BIGINT AS basket_count, {{ min_count }} AS min_count,
       {{ baskets.item_counts.rows }} AS item_count
FROM {{ items }}
{% endif %}
