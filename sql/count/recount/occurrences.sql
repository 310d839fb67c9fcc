{% from "db/macros.sql" import packed %}
-- One row per wanted itemset of a level and basket that holds it: from each bit back to its basket.
{% if words %}
SELECT itemset_id, basket_no
FROM (
    SELECT itemset_id, first_id, word_no, start, (word >> start) & {{ 2 ** piece_bits - 1 }} AS piece
    FROM (SELECT *, unnest(range(0, {{ word_bits }}, {{ piece_bits }})) AS start FROM {{ words }} WHERE is_wanted)
) AS word
JOIN {{ bits }} AS set_bit USING (piece)
JOIN {{ places }} AS place
  ON {{ packed("place.first_id", "place.word_no::BIGINT * 64 + place.bit") }} = {{ packed("word.first_id", "word.word_no::BIGINT * 64 + start + set_bit.bit") }}
{% else %}
SELECT item_id AS itemset_id, basket_no FROM {{ lines }} SEMI JOIN (SELECT item_id FROM {{ itemsets }} WHERE is_wanted) USING (item_id)
{% endif %}
