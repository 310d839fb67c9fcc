{% from "text.sql" import list_of %}
-- One row per record that has a value in each of the outcomes.
SELECT basket_id
FROM {{ lines }} JOIN (SELECT item_key AS item, name AS outcome FROM {{ items }} WHERE name IN {{ list_of(outcomes) }}) USING (item)
WHERE basket_id IS NOT NULL
GROUP BY basket_id
HAVING count(DISTINCT outcome) = {{ outcomes | length }}
