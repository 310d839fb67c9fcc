-- One row per line whose item stays in its basket.
SELECT line.*
FROM {{ lines }} AS line
ANTI JOIN {{ unsold }} AS unsold ON unsold.basket_id = line.basket_id AND unsold.item IS NOT DISTINCT FROM line.item
