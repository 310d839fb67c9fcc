-- One row: about how many rows the commonest key has, from one row in {{ one_in }}.
SELECT coalesce(max(sampled), 0) * {{ one_in }}
FROM (SELECT count(*) AS sampled FROM {{ rows }} WHERE {{ key }} IS NOT NULL AND rand(1) * {{ one_in }} < 1 GROUP BY {{ key }})
