-- One row per line, with its product's columns.
SELECT line.*, product.* EXCLUDE (item, key) FROM {{ lines }} AS line LEFT JOIN {{ products }} AS product ON product.item = line.item
