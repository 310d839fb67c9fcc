-- One row per pair and word: the lines joined to their own baskets, with one bit for each basket that holds the pair.
-- Baskets are dealt into slices, and each first item numbers its own within a slice. No task sees more than its
-- slices, however common an item is, and only the baskets are shuffled. The slices' blocks take turns.
WITH sliced AS (
    SELECT /*+ REPARTITION({{ parallel_slices }}, slice) */ pmod(hash(basket_no), {{ parallel_slices }}) AS slice, basket_no, sort_array(item_ids) AS item_ids
    FROM {{ baskets }}
), first_lines AS (
    SELECT /*+ BROADCAST(first) */ slice, first_id, slice(item_ids, position + 2, size(item_ids)) AS later_ids{{ ", first_cell, width" if sieve }},
           row_number() OVER (PARTITION BY slice, first_id ORDER BY size(item_ids) DESC, basket_no) - 1 AS place
    FROM (SELECT *, posexplode(item_ids) AS (position, first_id) FROM sliced) AS line
    JOIN {{ first_items if sieve else "(SELECT item_id AS first_id FROM %s)" % (items,) }} AS first USING (first_id)
    WHERE position + 1 < size(item_ids)
), words AS (
    SELECT {{ "/*+ BROADCAST(sieve) */" if sieve }} slice, first_id::{{ key_type }} * {{ item_count }} + second_id AS pair, place div {{ word_bits }} AS word_no,
           bit_or(shiftleft(1L, place % {{ word_bits }})) AS word
    FROM (SELECT * EXCEPT (later_ids), explode(later_ids) AS second_id FROM first_lines) AS line
{% if sieve %}
    SEMI JOIN {{ sieve }} AS sieve ON cell = first_cell + second_id % width
{% endif %}
    GROUP BY ALL
)
SELECT pair, (word_no div {{ block_words }} * {{ parallel_slices }} + slice) * {{ block_words }} + word_no % {{ block_words }} AS word_no, word FROM words
