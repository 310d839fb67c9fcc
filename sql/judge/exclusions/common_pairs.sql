-- One row per pair of items that are so common that never meeting might be significant.
SELECT a.item_id AS first_id, b.item_id AS second_id
FROM (SELECT item_id, code, {{ evidence | literal }} / 2 / weight AS needed FROM {{ vectors }}) AS a
JOIN {{ vectors }} AS b ON b.weight >= a.needed AND b.item_id > a.item_id
{% if last_item_code %}
-- A category may take the room of many items, which no class of size allows for.
WHERE least(a.code, b.code) <= {{ last_item_code }}
{% endif %}
