-- One row per cell of a one-hot table that is not plainly empty, with the place of its column.
SELECT row_no, place::INTEGER AS place, cell
FROM (SELECT row_no, generate_subscripts(cells, 1) AS place, unnest(cells) AS cell FROM {{ rows }})
WHERE cell NOT IN ('0', 'false', '0.0')
