-- One row per first item and basket of it: the basket's place in that item's bitmaps.
-- Baskets are numbered afresh within each first item, so that bitmaps stay dense however sparse the data is.
WITH baskets_of_item AS (
    SELECT first_id, {{ "list_sort" if is_sorted is defined }}(list(basket_no)) AS basket_nos
    FROM (SELECT basket_no, unnest(item_ids) AS first_id FROM {{ baskets }})
{% if first_items %}
    JOIN {{ first_items }} USING (first_id)
{% endif %}
    GROUP BY first_id
)
SELECT * EXCLUDE (basket_nos, start), unnest(basket_nos) AS basket_no, unnest(range(start, start + len(basket_nos))) AS place
FROM baskets_of_item
{{ "JOIN (SELECT first_id, start FROM %s) USING (first_id)" % starts if starts else "CROSS JOIN (SELECT 0 AS start)" }}
{% if first_items %}
JOIN {{ first_items }} USING (first_id)
{% endif %}
