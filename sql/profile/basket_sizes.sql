-- One row per number of distinct items in a basket, from the smallest.
SELECT len(codes) AS size, count(*) AS baskets FROM {{ baskets }} GROUP BY size ORDER BY size
