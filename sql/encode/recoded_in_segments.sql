{% from "db/macros.sql" import in_batch, in_segments %}
-- One row per basket and segment in which it has {{ shortest }} of the items or more: their ids, from the largest basket.
-- A join does here what a list of all the items does in recoded.sql, where it can be shared by every row.
SELECT /*+ BROADCAST(item) */ {{ dialect.sorted_ids.format("array_agg(item_id::%s)" % id_type) }} AS item_ids
{% for name in carried %}
     , any_value({{ name }}) AS {{ name }}
{% endfor %}
FROM (SELECT * {{ dialect.but }} (codes), {{ dialect.unnest }}(codes) AS code FROM {{ in_segments(baskets, dialect) }} WHERE {{ in_batch("basket_id", batch, batches) }})
JOIN {{ items }} AS item USING (code, segment_id)
GROUP BY basket_id, segment_id
HAVING count(*) >= {{ shortest }}
{{ dialect.largest_first.format(dialect.size ~ "(item_ids)") }}
