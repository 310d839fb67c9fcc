-- One row: about how many lines the basket with the most has, from one line in {{ one_in }}.
SELECT coalesce(max(lines), 0) * {{ one_in }}
FROM (SELECT count(*) AS lines FROM {{ lines }} WHERE basket_id IS NOT NULL AND rand(1) * {{ one_in }} < 1 GROUP BY basket_id)
