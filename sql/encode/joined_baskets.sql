{% from "db/macros.sql" import in_batch, in_segments %}
-- One row per basket and segment in which it has two frequent items or more: their ids, from the largest basket.
-- A join does here what a list of all the items does in frequent_baskets.sql, where it can be shared by every row.
SELECT /*+ BROADCAST(item) */ {{ "sort_array" if w.is_spark }}(array_agg(item_id::{{ id_type }})) AS item_ids,
       any_value(min_count) AS min_count
FROM (SELECT basket_id, segment_id, {{ w.unnest }}(codes) AS code FROM {{ in_segments(baskets, true, w) }} WHERE {{ in_batch("basket_id", batch, batches) }})
JOIN {{ items }} AS item USING (code, segment_id)
GROUP BY basket_id, segment_id
HAVING count(*) > 1
{{ "SORT BY size(item_ids) DESC" if w.is_spark else "ORDER BY least(count(*), 255)::UTINYINT DESC" }}
