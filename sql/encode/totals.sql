-- One row: what became of the baskets and their lines.
SELECT count(*) FILTER (WHERE kept) AS baskets,
       count(basket_id) FILTER (WHERE NOT kept) AS large_baskets,
       coalesce(sum(line_count), 0) AS lines_read,
       coalesce(sum({{ w.size }}(codes)) FILTER (WHERE kept), 0) AS lines_used,
       coalesce(sum(blank_lines) FILTER (WHERE basket_id IS NOT NULL), 0) AS lines_without_item,
       coalesce(sum(line_count) FILTER (WHERE basket_id IS NULL), 0) AS lines_without_basket,
       coalesce(sum(line_count - blank_lines) FILTER (WHERE basket_id IS NOT NULL AND NOT kept), 0) AS lines_in_large_baskets
FROM (SELECT *, {{ is_kept }} AS kept FROM {{ baskets }})
