-- One row per distinct basket and power of two in the number of its copies.
SELECT mask, item_ids, weight
FROM {{ baskets }} CROSS JOIN (SELECT 1::BIGINT << digit AS weight FROM range({{ digits }}) AS digits (digit))
WHERE copies & weight > 0
