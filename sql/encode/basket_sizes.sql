-- One row per number of distinct items in a basket.
SELECT {{ dialect.size }}({{ items }}) AS size, count(*) AS baskets FROM {{ baskets }} GROUP BY size
