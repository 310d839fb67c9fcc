-- One row per item that is in a basket.
SELECT code, count(*) AS support_count
FROM (SELECT {{ dialect.unnest }}(codes) AS code FROM {{ baskets }})
GROUP BY code
