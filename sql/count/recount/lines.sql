{% from "db/macros.sql" import in_segments %}
-- One row per basket and needed item. `set_no` tells a basket among the pooled ones from itself in its segment.
SELECT basket_no, 2 * basket_no + sign(line.segment_id) AS set_no, part, item_id
FROM (SELECT basket_no, segment_id, {{ part }} AS part, unnest(codes) AS code FROM {{ in_segments(baskets, is_segmented) }}) AS line
JOIN {{ items }} AS item ON item.code = line.code{{ " AND item.segment_id = line.segment_id" if is_segmented }}
