{% from "db/macros.sql" import in_segments %}
-- One row per segment: its baskets in each part.
SELECT segment_id{% for n in range(parts) %}, count(*) FILTER ({{ part }} = {{ n }}) AS n{{ n }}{% endfor %}

FROM {{ in_segments(baskets, is_segmented) }} GROUP BY segment_id
