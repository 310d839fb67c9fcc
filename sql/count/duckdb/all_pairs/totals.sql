{% from "db/macros.sql" import below %}
{% set key_type = "INTEGER" if in_array else "BIGINT" %}
-- One row per pair of the lines' items with later ones: its baskets, and the sum of their weights.
SELECT (pair // {{ width }} + {{ start }})::INTEGER AS first_id, (pair % {{ width }} + {{ start }})::INTEGER AS second_id, together, weight
FROM (
    SELECT {{ below("(first_key + second_id)", width ** 2) if in_array else "first_key + second_id" }} AS pair, count(*) AS together, sum(weight) AS weight
    FROM (
        SELECT first_id, first_key, weight, unnest(item_ids) AS second_id
        FROM (SELECT *, (first_id::{{ key_type }} - {{ start }}) * {{ width }} - {{ start }} AS first_key FROM {{ lines }} {{ computed_once }})
    )
    WHERE second_id > first_id
    GROUP BY pair
)
