-- One row per item that is in a basket.
SELECT code, count(*) AS support_count
FROM (SELECT {{ w.unnest }}(codes) AS code FROM {{ baskets }} WHERE {{ is_kept }})
GROUP BY code
