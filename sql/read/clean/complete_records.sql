-- One row per record that has a value in each of the outcomes.
SELECT basket_id FROM {{ cells }} WHERE basket_id IS NOT NULL GROUP BY basket_id HAVING count(DISTINCT outcome) = {{ outcomes }}
