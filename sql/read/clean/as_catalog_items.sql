-- One row per line, whose item is now its product's value in the catalog. A product without one stays as it is.
SELECT * EXCLUDE (catalog_item) REPLACE (
    coalesce(nullif(catalog_item, ''),
             CASE WHEN item::VARCHAR IN (SELECT catalog_item FROM {{ products }}) THEN item || {{ suffix | literal }} ELSE item::VARCHAR END) AS item
)
FROM {{ lines }}
