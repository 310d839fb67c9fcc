-- One row per pair that the array kept.
SELECT pair // {{ item_count }} AS prefix_id, pair % {{ item_count }} AS item_id, total AS support_count FROM {{ totals }}
