-- One row: the size from which there are up to twice the minimum count of baskets, and at least that count.
SELECT least(max(size) FILTER (so_far >= {{ min_count }}), min(size) FILTER (so_far <= {{ 2 * min_count }}))
FROM (
    SELECT size, sum(baskets) OVER (ORDER BY size DESC) AS so_far
    FROM {{ w.gathered }}(SELECT {{ w.size }}(item_ids) AS size, count(*) AS baskets FROM {{ baskets }} GROUP BY size){{ w.end }}
)
