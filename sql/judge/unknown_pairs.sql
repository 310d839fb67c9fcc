{% from "db/macros.sql" import packed %}
-- One row per item of a pair that the search has not counted, as `count` takes it.
SELECT itemset_id, code, 0 AS segment_id
FROM (
    SELECT {{ packed("first_id", "second_id") }} AS itemset_id, unnest([first_id, second_id]) AS item_id
    FROM {{ pairs }}{{ " ANTI JOIN %s ON prefix_id = first_id AND item_id = second_id" % (known,) if known }}
)
JOIN {{ items }} USING (item_id)
