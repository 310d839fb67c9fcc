-- One row: the size of the largest baskets: at least the minimum count of them, and up to twice that as ties allow.
SELECT least(max(size) FILTER (so_far >= {{ min_count }}), min(size) FILTER (so_far <= {{ 2 * min_count }}))
FROM (SELECT size, sum(baskets) OVER (ORDER BY size DESC) AS so_far FROM {{ sizes }})
