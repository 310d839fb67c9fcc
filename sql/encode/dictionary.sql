-- One row per distinct value of the item, the missing one included.
SELECT item, count(*) AS line_count FROM {{ lines }} GROUP BY item
