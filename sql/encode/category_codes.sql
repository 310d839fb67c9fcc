-- One row per item and category. Categories are coded after the items, and marked if an item has their name.
WITH items AS (
    SELECT code, item::VARCHAR AS key, {{ "coalesce(label, item::VARCHAR)" if labels else "item::VARCHAR" }} AS label
    FROM {{ dictionary }}{{ " LEFT JOIN %s ON item_key = item::VARCHAR" % (labels,) if labels }}
), categories AS (
    SELECT DISTINCT * FROM (SELECT unnest(members, recursive := true) FROM {{ rows }}) WHERE level > 0 AND key IS NOT NULL
)
SELECT code::INTEGER AS code, 0 AS level, key, key AS item, label FROM items
UNION ALL
SELECT ({{ dictionary.rows }} + row_number() OVER (ORDER BY level, key))::INTEGER, level, key, name, name
FROM (SELECT *, key || if(key IN (SELECT unnest([key, label]) FROM items), ' [category]', '') AS name FROM categories)
