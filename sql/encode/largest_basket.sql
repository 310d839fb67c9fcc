-- One row: the basket with the most items.
SELECT basket_id::STRING, {{ dialect.size }}(codes) AS size FROM {{ baskets }} ORDER BY size DESC, basket_id LIMIT 1
