-- One row per basket that has a say. Each of its items shares a weight of 1 among the others.
SELECT codes, round({{ unit }} / (len(codes) - 1)) AS weight
FROM (SELECT {{ baskets.item_codes }} AS codes FROM {{ baskets.relation }})
WHERE len(codes) BETWEEN 2 AND {{ largest }}
