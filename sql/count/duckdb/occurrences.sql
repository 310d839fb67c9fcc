{% from "db/macros.sql" import packed, union %}
-- One row per itemset and basket that holds it: from each bit back to its basket.
WITH words AS (
    SELECT itemset_id, {{ packed("first_id", "block::BIGINT * %d" % (word_bits * block_words)) }} + unnest(range(0, {{ word_bits * block_words }}, {{ word_bits }})) AS start,
           unnest([{% for n in range(block_words) %}{{ ", " if n }}w{{ n }}{% endfor %}]) AS word
    FROM {{ union(shared) }}
), halves AS (
    SELECT itemset_id, start + unnest([0, 64]) AS start, unnest([(word & {{ 2 ** 64 - 1 }})::UBIGINT, (word >> 64)::UBIGINT]) AS half
    FROM (SELECT * FROM words {{ computed_once }}) WHERE word <> 0
), pieces AS (
    SELECT itemset_id, start + shift AS start, ((half >> shift::UBIGINT) & {{ 2 ** piece_bits - 1 }})::BIGINT AS piece
    FROM (SELECT *, unnest(range(0, 64, {{ piece_bits }})) AS shift FROM halves WHERE half <> 0)
)
SELECT itemset_id, basket_no
FROM pieces
JOIN {{ bits }} USING (piece)
JOIN {{ places }} ON {{ packed("first_id", "place") }} = start + bit
