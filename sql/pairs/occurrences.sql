{# The self-join of level 2: `first_lines` against the later items of the same basket. #}
    SELECT *, first_key + second_id AS pair
    FROM (
        SELECT a.* EXCLUDE (item_id, basket_no), a.item_id AS first_id,
               a.item_id::{{ key_type }} * {{ item_count }} AS first_key, unnest(b.item_ids) AS second_id
        FROM first_lines AS a
        JOIN baskets AS b ON b.basket_no = a.basket_no
    )
    WHERE second_id > first_id
