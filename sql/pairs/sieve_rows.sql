-- One row per first item: its stretch of the sieve's cells, as wide as its likely share of the pairs.
-- A stretch with a cell for every later item counts exactly.
WITH shares AS (
    SELECT item_id, support_count::DOUBLE * (sum(support_count) OVER (ORDER BY item_id DESC) - support_count) AS share
    FROM {{ items }}
), widths AS (
    SELECT item_id,
           least({{ item_count - 1 }} - item_id, {{ "floor(share / sum(share) OVER () * %d) + 1" % cells if cells else "NULL" }})::{{ id_type }} AS width
    FROM shares
    WHERE share > 0
)
SELECT item_id::{{ id_type }} AS first_id, width, (sum(width) OVER (ORDER BY item_id) - width)::INTEGER AS first_cell
FROM widths
