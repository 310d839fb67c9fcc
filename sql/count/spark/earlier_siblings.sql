-- One row per itemset that can be the first of a candidate: the slots of its pairs.
SELECT itemset_id, prefix_id, item_id, support_count, first_id{{ ", min_count" if is_segmented }}
       {%- for step in range(steps) %}, slots[{{ [step + 1, size - 1] | min }}] AS slot{{ step }}{% endfor %}

FROM {{ paths }}
JOIN (SELECT prefix_id, max(item_id) AS last_id FROM {{ later }} GROUP BY prefix_id) USING (prefix_id)
WHERE item_id < last_id
