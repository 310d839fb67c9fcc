{% from "count/spark/macros.sql" import first_lines %}
-- One row per first item and block of its baskets: the words of all its pairs, end to end in the order of their slots.
-- Every later level is counted from these rows where they lie. Baskets are numbered within their own partition, so no
-- task sees more than one partition's, however common an item is.
WITH bits AS (
    SELECT first_id, item_ids, place div {{ word_bits * block_words }} AS block
{% for n in range(block_words) %}
         , if(place div {{ word_bits }} % {{ block_words }} = {{ n }}, shiftleft(1L, place % {{ word_bits }}), 0) AS w{{ n }}
{% endfor %}
    FROM {{ first_lines(baskets, widths, true) }}
), pair_blocks AS (
    SELECT /*+ BROADCAST(wanted) */ first_id, block, slot, array({% for n in range(block_words) %}{{ ", " if n }}bit_or(w{{ n }}){% endfor %}) AS words
    FROM (SELECT * EXCEPT (item_ids), explode(item_ids) AS second_id FROM bits)
    JOIN {{ slots }} AS wanted ON pair = first_id::{{ key_type }} * {{ item_count }} + second_id
    GROUP BY first_id, block, slot
), blocks AS (
    SELECT first_id, sort_array(collect_list(struct(slot, words))) AS found FROM pair_blocks GROUP BY first_id, block
)
-- The slots between those that were found get zeros.
SELECT /*+ BROADCAST(first) */ first_id, concat(
           flatten(transform(found, (pair, n) -> concat(
               array_repeat(0L, pair.slot - if(n = 0, 0, found[n - 1].slot + {{ block_words }})), pair.words))),
           array_repeat(0L, width - element_at(found, -1).slot - {{ block_words }})) AS words
FROM blocks JOIN {{ widths }} AS first USING (first_id)
WHERE size(found) >= {{ fewest }}
