-- One row: the customers whose baskets hold all the items, and the baskets of the one who has most.
SELECT count(*), coalesce(max(baskets), 0)
FROM (SELECT count(*) AS baskets FROM {{ baskets }} WHERE list_has_all(codes, {{ codes }}) AND customer IS NOT NULL GROUP BY customer)
