{% from "text.sql" import list_of %}
-- One row per item of a table of attributes, with its column.
SELECT (row_number() OVER (ORDER BY item))::INTEGER AS id, item AS item_key, item AS label, arg_max(name, length(name)) AS name
FROM (SELECT DISTINCT item FROM {{ lines }} WHERE basket_id IS NOT NULL)
JOIN (SELECT unnest({{ list_of(columns) }}) AS name) ON starts_with(item, name || '=')
GROUP BY item
