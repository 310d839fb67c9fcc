-- One row per number of distinct items in a basket.
SELECT {{ w.size }}(codes) AS size, count(*) AS baskets FROM {{ baskets }} GROUP BY size
