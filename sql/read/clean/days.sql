-- One row per day: its baskets, or its lines where those are given.
SELECT time::DATE AS day, count(*) FROM {{ facts }} WHERE time IS NOT NULL GROUP BY day ORDER BY day
