-- One row: what became of the baskets and their lines.
SELECT count(*) FILTER (kept) AS baskets,
       count(basket_id) FILTER (NOT kept) AS large_baskets,
       coalesce(sum(line_count), 0) AS lines_read,
       coalesce(sum(len(codes)) FILTER (kept), 0) AS lines_used,
       coalesce(sum(blank_lines) FILTER (basket_id IS NOT NULL), 0) AS lines_without_item,
       coalesce(sum(line_count) FILTER (basket_id IS NULL), 0) AS lines_without_basket,
       coalesce(sum(line_count - blank_lines) FILTER (basket_id IS NOT NULL AND NOT kept), 0) AS lines_in_large_baskets
FROM (SELECT *, {{ is_kept }} AS kept FROM {{ baskets }})
