{% from "count/macros.sql" import is_kept %}
{% from "count/spark/macros.sql" import first_lines %}
-- One row per pair that is frequent or of two top items: each basket's items joined to themselves, and counted as they are made.
SELECT {{ "/*+ BROADCAST(sieve) */ " if sieve }}first_id::{{ key_type }} * {{ item_count }} + second_id AS pair, count(*) AS total
{% if sieve %}
FROM (SELECT first_id, first_cell, width, explode(item_ids) AS second_id FROM {{ first_lines(baskets, first_items, false) }})
SEMI JOIN {{ sieve }} AS sieve ON cell = first_cell + second_id % width
{% else %}
FROM (SELECT first_id, explode(item_ids) AS second_id FROM (SELECT explode(item_ids) AS first_id, item_ids FROM {{ baskets }}))
WHERE second_id > first_id
{% endif %}
GROUP BY pair
HAVING {{ is_kept(min_count, first_top_item, item_count) }}
