-- One row: how many lines there are, whether any has a basket, any an item and any no basket, and whether each of the
-- first has a basket of its own.
SELECT (SELECT count(*) FROM {{ lines }}), EXISTS (FROM {{ lines }} WHERE basket_id IS NOT NULL LIMIT 1),
       EXISTS (FROM {{ lines }} WHERE basket_id IS NOT NULL AND item::VARCHAR <> '' LIMIT 1),
       EXISTS (FROM {{ lines }} WHERE basket_id IS NULL LIMIT 1),
       (SELECT count(DISTINCT basket_id) = count(*) FROM (SELECT basket_id FROM {{ lines }} LIMIT 100000))
