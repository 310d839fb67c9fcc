{% from "db/macros.sql" import packed %}
-- One row per frequent pair. `first_slot` says where its bitmap will start.
SELECT first.item_id AS prefix_id, (pair % {{ item_count }})::INTEGER AS item_id,
       (sum(slots) OVER ({{ "PARTITION BY first.item_id " if slots_start_anew }}ORDER BY pair ROWS UNBOUNDED PRECEDING) - slots)::{{ slot_type }} AS first_slot,
       total::{{ count_type }} AS support_count,
       CASE WHEN total = first.support_count THEN first.item_id END AS twin_id{{ ", min_count" if is_segmented }}
FROM {{ totals }} AS counted
JOIN (SELECT *, {{ slots_of_pair }} AS slots FROM {{ items }}) AS first
  ON first.item_id = (pair // {{ item_count }})::INTEGER
{% if relatives %}
ANTI JOIN {{ relatives }} AS related ON related.pair = {{ packed("first.item_id", "counted.pair %% %d" % item_count) }}
{% endif %}
WHERE total >= {{ "min_count" if is_segmented else min_count }}
ORDER BY pair
