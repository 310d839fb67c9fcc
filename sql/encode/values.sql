-- One row per basket and item: the total of its lines. Decimals add up the same in any order.
SELECT basket_id, code, coalesce(sum(value), 0)::DECIMAL(29, 9) AS value FROM {{ coded_lines }} GROUP BY basket_id, code
