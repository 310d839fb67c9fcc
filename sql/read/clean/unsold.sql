-- One row per basket and item whose quantities do not add up to more than 0. Few have a line that is not a sale.
WITH lines AS {{ dialect.inlined }}(
    SELECT basket_id, item, {{ quantity }} AS amount FROM {{ lines }} WHERE basket_id IS NOT NULL
)
SELECT basket_id, item, sum(amount) AS total, count(*) AS lines
FROM lines
SEMI JOIN (SELECT DISTINCT basket_id FROM lines WHERE (amount > 0) IS NOT TRUE) USING (basket_id)
GROUP BY basket_id, item
HAVING (total > 0) IS NOT TRUE
