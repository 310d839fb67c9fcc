-- One row per distinct basket of up to 127 items. Its mask has a bit for each, and the highest for the rarest.
SELECT list_bit_or(list_transform(item_ids, lambda id: 1::HUGEINT << (126 - id))) AS mask,
       first(item_ids) AS item_ids, count(*) AS copies
FROM {{ baskets }}
GROUP BY mask
