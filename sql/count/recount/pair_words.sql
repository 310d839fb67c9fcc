{% from "db/macros.sql" import packed %}
-- One row per needed pair and word: the lines joined to their own baskets.
SELECT first_slot, first_id, word_no, bit_or(1::BIGINT << bit) AS word
FROM (
    SELECT first_id, word_no, bit, unnest(item_ids) AS second_id
    FROM {{ places }} JOIN (SELECT set_no, list(item_id) AS item_ids FROM {{ lines }} GROUP BY set_no) USING (set_no)
)
JOIN {{ pairs }} ON pair = {{ packed("first_id", "second_id") }}
WHERE second_id > first_id
GROUP BY first_slot, first_id, word_no
