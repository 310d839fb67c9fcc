-- One row: the baskets and the items of a table of lines.
SELECT (SELECT count(basket_id) FROM (SELECT DISTINCT basket_id FROM {{ lines }})),
       (SELECT count(*) FILTER (item::VARCHAR <> '') FROM (SELECT DISTINCT item FROM {{ lines }} WHERE basket_id IS NOT NULL {{ computed_once }}))
