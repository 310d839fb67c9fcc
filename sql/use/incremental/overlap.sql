-- One row: how many of a table's baskets and items from a day on are among the new lines, and how many there are.
WITH last AS (SELECT DISTINCT basket_id::VARCHAR AS id, lower(trim(item::VARCHAR)) AS name FROM {{ lines }} WHERE {{ time }} >= '{{ day }}' AND id <> '' AND name <> '')
SELECT (SELECT count(*) FROM (FROM last INTERSECT SELECT basket_id::VARCHAR, lower(trim(item::VARCHAR)) FROM {{ rows }})), count(*) FROM last
