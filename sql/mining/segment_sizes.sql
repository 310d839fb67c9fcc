-- One row per segment and size: its stored itemsets.
{% if itemsets %}
SELECT {{ "0 AS " if not is_segmented }}segment_id, size, count(*) AS itemsets FROM {{ itemsets }} GROUP BY ALL
{% else %}
SELECT 0 AS segment_id, 0 AS size, 0 AS itemsets WHERE false
{% endif %}
