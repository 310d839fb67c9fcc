-- One row: the held-out lines that are tested, the share of them whose item has companions, and the share of those
-- with one of the first companions, or of as many best sellers, in their basket.
WITH lines AS (
    SELECT unnest(codes) AS code, codes
    FROM (SELECT {{ baskets.item_codes }} AS codes FROM {{ baskets.held_out }}) WHERE len(codes) BETWEEN 2 AND {{ largest }}
), offers AS (
    SELECT code, companions, list_filter(best, lambda other: other <> code)[:len(companions)] AS best_sellers
    FROM (SELECT code, list(other_code) AS companions FROM {{ lists }} WHERE rank <= {{ first }} GROUP BY code)
    CROSS JOIN (SELECT list(code ORDER BY place) AS best FROM {{ items }} WHERE place <= {{ first + 1 }})
)
SELECT count(*), count(companions) / nullif(count(*), 0),
       avg(list_has_any(codes, companions)::INTEGER), avg(list_has_any(codes, best_sellers)::INTEGER)
FROM lines LEFT JOIN offers USING (code)
