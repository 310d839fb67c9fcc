{% from "read/text_macros.sql" import missing, no %}
-- One row per cell with a value, in a column that has a named item and more than one value.
{% if is_onehot %}
SELECT basket_id, outcome
FROM (
    SELECT row_no, name AS outcome, lower(trim(cells[id])) AS cell
    FROM {{ rows }} CROSS JOIN (SELECT * FROM {{ items }} WHERE id IN (SELECT id FROM ({{ named }})))
    WHERE cell NOT IN ('', {{ missing }})
    QUALIFY bool_or(cell IN ({{ no }}) OR regexp_full_match(cell, '0([.,]0*)?')) OVER (PARTITION BY outcome)
)
JOIN (SELECT DISTINCT row_no, basket_id FROM {{ lines }}) USING (row_no)
{% else %}
SELECT basket_id, outcome
FROM {{ lines }}
JOIN (
    SELECT item_key AS item, name AS outcome FROM {{ items }}
    QUALIFY count(*) OVER (PARTITION BY name) > 1 AND bool_or(id IN (SELECT id FROM ({{ named }}))) OVER (PARTITION BY name)
) USING (item)
{% endif %}
