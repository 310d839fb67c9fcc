-- One row: the number of lines that are moved to a table of their own, because their item does not stay in its basket.
CREATE OR REPLACE TABLE {{ unsold }} AS
SELECT line.* FROM {{ lines }} AS line
SEMI JOIN {{ pairs }} AS pair ON pair.basket_id = line.basket_id AND pair.item IS NOT DISTINCT FROM line.item;
DELETE FROM {{ lines }} AS line USING (SELECT DISTINCT basket_id, item FROM {{ unsold }}) AS pair
WHERE pair.basket_id = line.basket_id AND pair.item IS NOT DISTINCT FROM line.item
