-- One row: the items that have no row in the catalog, and the others that lack a category on some line.
SELECT {{ "count(DISTINCT item) FILTER (NOT is_in_catalog)" if has_catalog else "0" }},
       count(DISTINCT item) FILTER ({{ "is_in_catalog AND " if has_catalog }}(false{% for name in columns %} OR coalesce({{ name }}, '') = ''{% endfor %}))
FROM {{ lines }}
WHERE item::VARCHAR <> ''
