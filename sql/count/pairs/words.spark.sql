{% from "count/spark_macros.sql" import first_lines %}
-- One row per basket and pair, as a word of one bit. These rows are counted as they are made, and never stored.
SELECT {{ "/*+ BROADCAST(sieve) */ " if sieve }}first_id::{{ key_type }} * {{ item_count }} + second_id AS pair, 1 AS word
{% if sieve %}
FROM (SELECT first_id, first_cell, width, explode(item_ids) AS second_id FROM {{ first_lines(baskets, first_items, false) }})
SEMI JOIN {{ sieve }} AS sieve ON cell = first_cell + second_id % width
{% else %}
FROM (SELECT first_id, explode(item_ids) AS second_id FROM (SELECT explode(item_ids) AS first_id, item_ids FROM {{ baskets }}))
WHERE second_id > first_id
{% endif %}
