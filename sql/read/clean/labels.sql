{% from "read/text_macros.sql" import trimmed %}
-- One row per item: its commonest name, with its key where another item has that name too.
WITH counts AS (
    SELECT item, item_name, count(*) AS lines FROM {{ lines }} WHERE item::VARCHAR <> '' GROUP BY item, item_name
), names AS (
    SELECT item::VARCHAR AS item_key, {{ trimmed('(item_name::VARCHAR COLLATE "binary")') }} AS name, sum(lines) AS lines
    FROM counts
    GROUP BY ALL
), commonest AS (
    SELECT item_key, first(name ORDER BY name IS NULL, lines DESC, lower(name), name) AS name FROM names GROUP BY item_key
)
SELECT item_key, name,
       CASE WHEN name IS NULL THEN item_key
            WHEN count(*) OVER (PARTITION BY coalesce(name, item_key)) > 1 THEN name || ' [' || item_key || ']'
            ELSE name END AS label
FROM commonest
