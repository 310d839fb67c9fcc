{% from "db/macros.sql" import packed %}
-- One row per pair of the lines' items with later ones: its baskets, and the sum of their weights.
SELECT (pair >> 32)::INTEGER AS first_id, (pair & 4294967295)::INTEGER AS second_id, together, weight
FROM (
    SELECT first_key | second_id AS pair, count(*) AS together, sum(weight) AS weight
    FROM (
        SELECT first_id, first_key, weight, unnest(item_ids) AS second_id
        FROM (SELECT *, {{ packed("first_id", "0") }} AS first_key FROM {{ lines }} {{ computed_once }})
    )
    WHERE second_id > first_id
    GROUP BY pair
)
