-- One row per item and word, with one bit for each basket that holds it. It is the item's pair with the empty set.
SELECT item_id::INTEGER AS pair, word_no, bit_or(bit) AS word
FROM (
    SELECT unnest(item_ids) AS item_id, word_no, bit
    FROM (SELECT item_ids, basket_no // {{ word_bits }} AS word_no, 1::HUGEINT << (basket_no % {{ word_bits }}) AS bit FROM {{ baskets }})
)
GROUP BY item_id, word_no
