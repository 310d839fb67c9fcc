-- One row: the lines that cancel out, that return what their basket did not buy, and that have no quantity,
-- and the baskets that have nothing left.
SELECT coalesce(sum(lines) FILTER (WHERE total = 0), 0), coalesce(sum(lines) FILTER (WHERE total < 0), 0),
       coalesce(sum(lines) FILTER (WHERE total IS NULL), 0),
       (SELECT count(DISTINCT basket_id) FROM {{ unsold }} ANTI JOIN {{ sold }} USING (basket_id))
FROM {{ unsold }}
