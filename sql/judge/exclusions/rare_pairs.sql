-- One row per pair that is well below its estimated count.
SELECT first_id, second_id, together, a.support_count AS first_count, b.support_count AS second_count
FROM {{ pairs }} JOIN {{ vectors }} AS a ON a.item_id = first_id JOIN {{ vectors }} AS b ON b.item_id = second_id
WHERE together + sqrt(together) < list_inner_product(a.shares, b.shares)
