-- One row per size of the baskets that are kept, and -1 for the others: what became of them and their lines.
SELECT size, count(*) AS baskets,
       count(basket_id) FILTER (WHERE size < 0) AS large_baskets,
       sum(line_count) AS lines_read,
       coalesce(sum(blank_lines) FILTER (WHERE basket_id IS NOT NULL), 0) AS lines_without_item,
       coalesce(sum(line_count) FILTER (WHERE basket_id IS NULL), 0) AS lines_without_basket,
       coalesce(sum(line_count - blank_lines) FILTER (WHERE basket_id IS NOT NULL AND size < 0), 0) AS lines_in_large_baskets
FROM (SELECT *, CASE WHEN {{ is_kept }} THEN {{ dialect.size }}(codes) ELSE -1 END AS size FROM {{ baskets }})
GROUP BY size
