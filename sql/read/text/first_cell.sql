-- One row: an example of a cell that meets a condition.
SELECT min(cell) FROM {{ cells }} WHERE {{ condition }}
