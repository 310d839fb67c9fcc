-- One row: the pairs of siblings in a level, whether any pair must be counted, and whether any has a twin.
SELECT sum(siblings * (siblings - 1) // 2), max(siblings - twins) > 1, max(twins) > 0
FROM (SELECT count(*) AS siblings, count(twin_id) AS twins FROM {{ itemsets }} GROUP BY prefix_id)
