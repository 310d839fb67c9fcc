{# The self-join of level 2: each line of a basket against the same basket's later items. #}
SELECT *, first_id::{{ key_type }} * {{ item_count }} + second_id AS pair
FROM (
    SELECT a.* EXCLUDE (item_id, basket_no), a.item_id AS first_id, unnest(b.item_ids) AS second_id
    FROM first_lines AS a
    JOIN {{ baskets }} AS b ON b.basket_no = a.basket_no
)
WHERE second_id > first_id
