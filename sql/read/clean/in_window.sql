-- One row per line of a basket in the window. Lines without a basket stay, to be counted.
SELECT * FROM {{ lines }} ANTI JOIN (SELECT basket_id FROM {{ facts }} WHERE ({{ is_inside }}) IS NOT TRUE) USING (basket_id)
