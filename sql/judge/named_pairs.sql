-- One row per pair, as it is stored: the item whose label comes first is a.
SELECT pair.a.item_key AS item_a_key, pair.a.label AS item_a, pair.a.support_count AS item_a_count,
       pair.b.item_key AS item_b_key, pair.b.label AS item_b, pair.b.support_count AS item_b_count,
       together AS support_count, * EXCLUDE (a, b, first_id, second_id, together)
FROM (
    SELECT if(x.label < y.label, x, y) AS a, if(x.label < y.label, y, x) AS b, counted.*
    FROM {{ pairs }} AS counted JOIN {{ items }} AS x ON x.item_id = first_id JOIN {{ items }} AS y ON y.item_id = second_id
) AS pair
