-- One row per column that has a named item, and more than one value.
SELECT name FROM {{ items }} GROUP BY name HAVING count(*) > 1 AND bool_or(id IN (SELECT id FROM ({{ matches }}))) ORDER BY name
