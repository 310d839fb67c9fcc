-- One row: the lines of baskets that are outside the window, and of those that have no time.
SELECT count(*) FILTER (WHERE facts.time IS NOT NULL), count(*) FILTER (WHERE facts.time IS NULL)
FROM (SELECT basket_id FROM {{ lines }})
JOIN (SELECT * FROM {{ facts }} WHERE ({{ is_inside }}) IS NOT TRUE) AS facts USING (basket_id)
