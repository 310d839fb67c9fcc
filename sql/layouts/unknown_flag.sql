-- The first cell that is no flag.
SELECT place, cell FROM {{ cells }} JOIN {{ meanings }} USING (cell) WHERE is_present IS NULL ORDER BY row_no, place LIMIT 1
