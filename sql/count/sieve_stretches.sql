-- One row per first item: its stretch of the sieve's cells, as wide as its likely share of the pairs.
-- A stretch with a cell for every later item counts exactly.
WITH shares AS (
    SELECT item_id, count(*) OVER later - 1 AS later_items,
           support_count::DOUBLE * (sum(support_count) OVER later - support_count){{ " / basket_count / min_count" if is_segmented }} AS share
    FROM {{ items }}
    WINDOW later AS ({{ "PARTITION BY segment_id " if is_segmented }}ORDER BY item_id DESC)
), widths AS (
    SELECT item_id,
           least(later_items, {{ "floor(share / sum(share) OVER () * %d) + 1" % cells if cells else "NULL" }})::{{ id_type }} AS width
    FROM shares
    WHERE share > 0
)
SELECT item_id::{{ id_type }} AS first_id, width, (sum(width) OVER (ORDER BY item_id) - width)::INTEGER AS first_cell
FROM widths
