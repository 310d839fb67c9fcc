-- One row: how many lines there are, and whether any has no item.
SELECT coalesce(sum(line_count), 0), bool_or(item IS NULL OR item::VARCHAR = '') FROM {{ catalog }}
