-- One row per pair that level 2 kept.
SELECT pair // {{ item_count }} AS prefix_id, pair % {{ item_count }} AS item_id, total AS support_count FROM {{ totals }}
