{% from "db/macros.sql" import in_batch %}
-- One row per itemset and part: the slots of its pairs. A short itemset repeats its first.
WITH members AS (
    SELECT itemset_id, part::INTEGER AS part, item_ids[1] AS prefix_id,
           unnest(item_ids[2:]{{ " || [%d + part::INTEGER]" % wanted.items.rows if wanted.part_count }}) AS item_id
    FROM {{ wanted.itemsets }} CROSS JOIN range({{ wanted.part_count or 1 }}) AS parts (part)
    WHERE {{ in_batch("itemset_id", batch, batches) }}
)
SELECT itemset_id, part, prefix_id AS first_id{% for step in range(steps) %}, coalesce(slots[{{ step + 1 }}], slots[1]) AS slot{{ step }}{% endfor %}

FROM (SELECT itemset_id, part, prefix_id, list(first_slot::INTEGER) AS slots FROM members JOIN {{ pairs }} USING (prefix_id, item_id) GROUP BY ALL)
