-- One row: about how many lines the basket with the most has, from a sample.
SELECT coalesce(max(lines), 0) / {{ share | literal }}
FROM (SELECT count(*) AS lines FROM {{ lines }} WHERE basket_id IS NOT NULL AND rand(1) < {{ share | literal }} GROUP BY basket_id)
