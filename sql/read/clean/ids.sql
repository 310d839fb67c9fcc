-- One row: the lines with an item and without a basket id, those with both, and their baskets.
SELECT count(*) - count(basket_id), count(basket_id), count(DISTINCT basket_id) FROM {{ lines }} WHERE item::STRING <> ''
