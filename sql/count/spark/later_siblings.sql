{% from "db/macros.sql" import in_batch %}
{% from "count/macros.sql" import is_sure %}
-- One row per itemset that can be the second of a candidate: the slot of the pair of its first and its last item.
SELECT itemset_id, prefix_id, item_id, first_slot::INTEGER AS slot
FROM {{ itemsets }} WHERE NOT {{ is_sure() }} AND {{ in_batch("prefix_id", batch, batches) }}
