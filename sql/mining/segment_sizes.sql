-- One row per segment and size: its stored itemsets.
SELECT segment_id, size, count(*) AS itemsets FROM {{ itemsets }} GROUP BY ALL
