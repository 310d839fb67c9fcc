-- One row for each of the best rules: its value of one measure.
SELECT {{ measure }} AS value FROM {{ rules }} WHERE {{ condition or "true" }} ORDER BY value DESC LIMIT {{ most }}
