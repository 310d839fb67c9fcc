{% from "read/text_macros.sql" import matched %}
-- One row per item of the lines, with its row of the catalog if it has one.
SELECT line.item, product.*, product.key IS NOT NULL AS is_in_catalog
FROM (SELECT DISTINCT item FROM {{ lines }} WHERE item::VARCHAR <> '') AS line
LEFT JOIN {{ products }} AS product
  ON {{ matched("product.key", tidies, folds_codes) }} = {{ matched("line.item", tidies, folds_codes) }}
