-- One row per distinct cell of a column of text.
SELECT DISTINCT trim(cell) AS cell FROM (SELECT DISTINCT {{ name | identifier }} AS cell FROM {{ relation }}) WHERE trim(cell) <> ''
