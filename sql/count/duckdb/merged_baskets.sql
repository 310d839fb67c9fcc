-- The same rows, numbered. Each weight starts a block. Sorted by their items, baskets leave most blocks of a bitmap empty.
SELECT item_ids, (start + row_number() OVER (PARTITION BY weight ORDER BY mask) - 1)::INTEGER AS basket_no
FROM {{ baskets }}
JOIN (SELECT unnest({{ starts | list }}) AS weight, unnest({{ starts.values() | list }}) AS start) USING (weight)
