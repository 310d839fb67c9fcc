-- One row per first item: its stretch of a sieve, with a cell for each item from its first partner to its last.
SELECT *, (sum(last_id - least_id + 1) OVER (ORDER BY first_id) - last_id - 1)::{{ key_type }} AS first_cell
FROM (
    SELECT prefix_id::{{ id_type }} AS first_id, min(item_id)::{{ id_type }} AS least_id, max(item_id)::{{ id_type }} AS last_id
    FROM {{ pairs }}
    GROUP BY prefix_id
)
