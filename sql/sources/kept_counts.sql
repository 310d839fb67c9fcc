-- One row: the baskets and the items of a table of lines.
SELECT count(DISTINCT basket_id), count(DISTINCT item) FILTER (basket_id IS NOT NULL AND item::VARCHAR <> '') FROM {{ lines }}
