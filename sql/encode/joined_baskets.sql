{% from "macros.sql" import in_batch, in_segments %}
-- One row per basket and segment in which it has two frequent items or more: their ids, from the largest basket.
-- A join does here what a list of all the items does in frequent_baskets.sql, where it can be shared by every row.
SELECT array_agg(item_id::{{ id_type }}) AS item_ids{{ ", any_value(min_count) AS min_count" if segments }}
       {{- ", xxhash64(basket_id, segment_id) AS basket_no" if w.is_spark }}
FROM (SELECT basket_id, segment_id, {{ w.unnest }}(codes) AS code FROM {{ in_segments(baskets if segments else "(SELECT basket_id, codes FROM %s)" % baskets, segments, w) }} WHERE {{ in_batch("basket_id", batch, batches) }})
JOIN {{ items }} USING (code{{ ", segment_id" if segments }})
GROUP BY basket_id, segment_id
HAVING count(*) > 1
{% if not w.is_spark %}
ORDER BY least(count(*), 255)::UTINYINT DESC
{% endif %}
