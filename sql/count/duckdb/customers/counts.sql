{% from "db/macros.sql" import packed %}
-- One row per itemset that any customer bought: its baskets among some, and how often their customers return.
WITH halves AS (
    SELECT itemset_id, start + unnest([0, 64]) AS start, unnest([(traced & {{ 2 ** 64 - 1 }})::UBIGINT, (traced >> 64)::UBIGINT]) AS half
    FROM {{ repeats }} WHERE traced <> 0
), pieces AS (
    SELECT itemset_id, start + shift AS start, ((half >> shift::UBIGINT) & {{ 2 ** piece_bits - 1 }})::BIGINT AS piece
    FROM (SELECT *, unnest(range(0, 64, {{ piece_bits }})) AS shift FROM halves WHERE half <> 0)
), returning_customers AS (
    SELECT itemset_id, count(*) + (NOT is_split)::INTEGER AS baskets
    FROM pieces JOIN {{ bits }} USING (piece) JOIN {{ lines }} ON {{ packed("first_id", "place") }} = start + bit
    GROUP BY itemset_id, customer_no, is_split
)
SELECT * FROM (SELECT itemset_id, sum(baskets) AS baskets FROM {{ repeats }} GROUP BY itemset_id)
LEFT JOIN (
    SELECT itemset_id, max(baskets) AS most, sum(baskets - 1) AS repeats, sum(baskets * (baskets - 1)) AS repeat_pairs
    FROM returning_customers GROUP BY itemset_id
) USING (itemset_id)
