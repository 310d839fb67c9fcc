-- One row: how many lines there are, and whether any has a basket, and any an item.
SELECT (SELECT count(*) FROM {{ lines }}), EXISTS (FROM {{ lines }} WHERE basket_id IS NOT NULL LIMIT 1),
       EXISTS (FROM {{ lines }} WHERE basket_id IS NOT NULL AND item::VARCHAR <> '' LIMIT 1)
