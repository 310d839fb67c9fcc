-- One row: the count at one place from the top, or the lowest if there are fewer rows.
SELECT min(support_count) FROM (SELECT support_count FROM {{ rows }} ORDER BY support_count DESC LIMIT {{ place }})
