{% from "db/macros.sql" import packed %}
-- One row per pair of the commonest items. Those that are not frequent are counted here, in bitmaps of single items.
WITH pairs AS (
    SELECT a.range::INTEGER AS first_id, b.range::INTEGER AS second_id, {{ "support_count" if known else "NULL::BIGINT AS support_count" }}
    FROM range({{ first }}, {{ items.rows }}) AS a JOIN range({{ first }}, {{ items.rows }}) AS b ON a.range < b.range
{% if known %}
    LEFT JOIN (SELECT * FROM {{ known }} WHERE prefix_id >= {{ first }}) ON prefix_id = a.range AND item_id = b.range
{% endif %}
), missing AS (
    SELECT first_id, second_id FROM pairs WHERE support_count IS NULL
), words AS (
    SELECT item_id, basket_no >> 5 AS word_no, bit_or(1::BIGINT << (basket_no & 31)) AS word
    FROM (
        SELECT basket_no, unnest(ids)::INTEGER AS item_id
        FROM (SELECT basket_no, list_filter(item_ids, lambda id: id >= {{ first }}) AS ids FROM {{ baskets }} {{ computed_once }})
        WHERE len(ids) > 1
    )
    SEMI JOIN (SELECT unnest([first_id, second_id]) AS item_id FROM missing) USING (item_id)
    GROUP BY ALL
), counted AS (
    SELECT first_id, second_id, sum(bit_count(a.word & b.word)) AS together
    FROM words AS a
    JOIN missing ON first_id = a.item_id
    JOIN words AS b ON {{ packed("b.item_id", "b.word_no") }} = {{ packed("second_id", "a.word_no") }}
    GROUP BY ALL
)
SELECT first_id, second_id, coalesce(support_count, together, 0)::BIGINT AS together FROM pairs LEFT JOIN counted USING (first_id, second_id)
