-- One row per pair of items that are so common that never meeting might be significant.
SELECT a.item_id AS first_id, b.item_id AS second_id
FROM (SELECT item_id, {{ evidence | literal }} / 2 / weight AS needed FROM {{ vectors }}) AS a
JOIN {{ vectors }} AS b ON b.weight >= a.needed AND b.item_id > a.item_id
