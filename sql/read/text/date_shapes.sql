-- One row per way in which the cells are spelled.
SELECT regexp_replace(regexp_replace(regexp_replace(regexp_replace(cell, '(\d)T(\d)', '\1~\2'), 'Z$', '^'), '\pL', 'a', 'g'), '\d', '0', 'g')
           .replace('~', 'T').replace('^', 'Z') AS shape,
       count(*) AS cells
FROM {{ cells }}
GROUP BY shape
ORDER BY cells DESC, shape
LIMIT {{ most }}
