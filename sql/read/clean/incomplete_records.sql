-- One row: the lines and the records that lack an outcome.
SELECT count(basket_id), count(DISTINCT basket_id) FROM {{ lines }} ANTI JOIN {{ complete }} USING (basket_id)
