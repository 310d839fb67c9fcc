-- One row per column with a cell that is no flag: the first such cell.
SELECT place, arg_min(cell, row_no) FROM {{ cells }} JOIN {{ meanings }} USING (cell) WHERE is_present IS NULL GROUP BY place ORDER BY place
