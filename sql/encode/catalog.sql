-- One row per distinct item.
SELECT item FROM {{ lines }} WHERE item IS NOT NULL GROUP BY item HAVING item::VARCHAR <> ''
