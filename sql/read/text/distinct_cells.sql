{% from "read/text_macros.sql" import missing %}
-- One row per distinct cell of a column of text that is not empty.
SELECT DISTINCT trim(cell) AS cell, lower(trim(cell)) IN ({{ missing }}) AS is_missing
FROM (SELECT DISTINCT {{ name | identifier }} AS cell FROM {{ relation }})
WHERE trim(cell) <> ''
