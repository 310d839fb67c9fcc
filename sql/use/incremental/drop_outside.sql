-- Deletes the whole of each basket that starts outside the window, and the lines outside it that have no basket.
DELETE FROM {{ lines }} WHERE basket_id IS NULL AND ({{ is_inside(time) }}) IS NOT TRUE;
DELETE FROM {{ lines }} WHERE basket_id IN (
    SELECT basket_id FROM {{ lines }}
    WHERE basket_id IN (SELECT basket_id FROM {{ lines }} WHERE ({{ is_inside(time) }}) IS NOT TRUE)
    GROUP BY basket_id
    HAVING ({{ is_inside("min(%s)" % time) }}) IS NOT TRUE
)
