-- One row per item or category, and coarser category that it shares a line with.
SELECT DISTINCT code, unnest(codes[place + 1:]) AS ancestor
FROM (SELECT codes, unnest(codes) AS code, generate_subscripts(codes, 1) AS place FROM {{ members }})
