-- One row per row of a listing that the page has room for. Every item and segment gives its first before any gives its second.
WITH turns AS (
    SELECT place, row_number() OVER (PARTITION BY label ORDER BY place) AS turn FROM (SELECT place, unnest(labels) AS label FROM {{ rows }})
    UNION ALL
    SELECT place, 1 + (row_number() OVER (PARTITION BY segment ORDER BY place) - 1) / {{ weight }} FROM {{ rows }}
)
SELECT * FROM {{ rows }} SEMI JOIN (SELECT place FROM turns GROUP BY place ORDER BY min(turn), place LIMIT {{ most }}) USING (place)
