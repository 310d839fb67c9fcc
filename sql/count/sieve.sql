-- One row per cell of the sieve that may hold a frequent pair, or one of two top items: each basket's items joined to themselves, counted.
-- Pairs that share a cell are counted together, so a cell below the minimum rules out all of them.
SELECT first_cell + second_id % width AS cell
FROM (SELECT first_id, first_cell, width, {{ "min_count, " if is_segmented }}{{ dialect.unnest }}(item_ids) AS second_id FROM {{ lines }})
WHERE second_id > first_id
GROUP BY cell
HAVING count(*) >= {{ "any_value(min_count) - %d" % skipped if is_segmented else min_count - skipped }}{{ " OR cell >= %d" % first_top_cell if first_top_cell is not none }}
