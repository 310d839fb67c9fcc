{% from "macros.sql" import in_batch, in_segments %}
-- One row per basket and segment in which it has two frequent items or more: their ids, from the largest basket.
SELECT list(item_id::{{ id_type }}) AS item_ids, any_value(min_count) AS min_count
FROM (SELECT basket_id, segment_id, unnest(codes) AS code FROM {{ in_segments(baskets, true) }} WHERE {{ in_batch("basket_id", batch, batches) }})
JOIN {{ items }} USING (segment_id, code)
GROUP BY basket_id, segment_id
HAVING count(*) > 1
ORDER BY least(count(*), 255)::UTINYINT DESC
