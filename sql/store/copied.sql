-- One row per row that came from a caller's connection, by way of a file.
SELECT * FROM {{ file }}
