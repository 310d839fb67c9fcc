-- One row per frequent pair, counted from the bits of its words.
WITH counts AS (
    SELECT pair, sum(bit_count(word)) AS support_count FROM {{ words }} GROUP BY pair
)
{% include "pairs/frequent.sql" %}
