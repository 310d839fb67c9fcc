-- One row per basket that the probe still looks at.
SELECT item_ids FROM {{ baskets }}
WHERE {{ "array_contains(item_ids, %d)" % item_id if item_id is defined else "%s(item_ids) >= %d" % (w.size, least_size) }}
