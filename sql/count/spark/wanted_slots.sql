-- One row per pair that is needed, with the columns that a frequent pair has for its bitmap.
SELECT *, (row_number() OVER (PARTITION BY prefix_id ORDER BY item_id) - 1) * {{ block_words }} AS first_slot, NULL::INTEGER AS twin_id
FROM {{ pairs }}
