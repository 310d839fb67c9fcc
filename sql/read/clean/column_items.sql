{% from "read/text_macros.sql" import list_of %}
-- One row per item of a table of records, with its column.
{% if is_onehot %}
SELECT id, name AS item_key, name AS label, name FROM unnest({{ list_of(columns) }}) WITH ORDINALITY AS columns (name, id)
{% else %}
SELECT (row_number() OVER (ORDER BY item))::INTEGER AS id, item AS item_key, item AS label, arg_max(name, length(name)) AS name
FROM (SELECT DISTINCT item FROM {{ lines }} WHERE basket_id IS NOT NULL)
JOIN (SELECT unnest({{ list_of(columns) }}) AS name) ON starts_with(item, name || '=')
GROUP BY item
{% endif %}
