{% set size = dialect.size ~ "(item_ids)" %}
-- One row per number of frequent items in a basket, and minimum count: its baskets.
SELECT {{ size }} AS size, {{ "" if is_segmented else "%d AS " % min_count }}min_count, count(*) AS baskets
FROM {{ baskets }}
GROUP BY size{{ ", min_count" if is_segmented }}
