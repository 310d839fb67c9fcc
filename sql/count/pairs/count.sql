{% from "db/macros.sql" import packed %}
-- One row per frequent pair, counted from the bits of its words.
-- Each block of each pair gets a slot. Slots are dense, so that DuckDB finds one by position and not by hashing.
-- On Spark, a pair's slot is where its words start in each block of its first item.
SELECT first.item_id AS prefix_id, (pair % {{ item_count }})::INTEGER AS item_id,
       (sum(blocks) OVER ({{ "PARTITION BY first.item_id " if w.is_spark }}ORDER BY pair ROWS UNBOUNDED PRECEDING) - blocks)::{{ slot_type }} AS first_slot,
       total::{{ count_type }} AS support_count,
       CASE WHEN total = first.support_count THEN first.item_id END AS twin_id{{ ", min_count" if is_segmented }}
FROM {{ w.gathered }}(SELECT pair, sum(bit_count(word)) AS total FROM {{ words }} GROUP BY pair HAVING total >= {{ min_count }}){{ w.end }} AS counted
JOIN (SELECT *, {{ block_words if w.is_spark else "(support_count - 1) // %d + 1" % (word_bits * block_words) }} AS blocks FROM {{ items }}) AS first
  ON first.item_id = (pair // {{ item_count }})::INTEGER
{% if relatives %}
ANTI JOIN {{ relatives }} AS related ON related.pair = {{ packed("first.item_id", "counted.pair %% %d" % item_count) }}
{% endif %}
{% if is_segmented %}
WHERE total >= min_count
{% endif %}
ORDER BY pair
