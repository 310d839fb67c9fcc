-- One row per line. That of an excluded item stays, empty, since its basket still counts.
SELECT * REPLACE (CASE WHEN item::VARCHAR NOT IN ({{ keys | map("literal") | join(", ") }}) THEN item END AS item)
FROM {{ lines }}
