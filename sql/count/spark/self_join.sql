{% from "count/macros.sql" import needed %}
{% from "count/spark/macros.sql" import once %}
{# Java does not compile a method that reads more than about 40 words, so long itemsets take a block in pieces. #}
{% set width = [8, 4, 2] | select("le", block_words) | select("le", 40 // (steps + 1)) | first | default(1) %}
{# `+` and `[]` check for errors, which doubles the time. A slot is a multiple of the block's words, so `|` adds. #}
{% macro word(slot, n) %}get(words, {{ slot }}{{ " | piece" if width < block_words }} | {{ n }}){% endmacro %}
-- One row per frequent candidate: the level joined to itself, beside the bitmaps of its first items. No bitmap moves.
WITH words_of_a AS (
    SELECT /*+ BROADCAST(a) */ *
{% for n in range(width) %}
         , {% for step in range(steps) %}{{ " & " if step }}{{ word("slot%d" % step, n) }}{% endfor %} AS w{{ n }}
{% endfor %}
    FROM (SELECT *{{ ", explode(sequence(0, %d, %d)) AS piece" % (block_words - 1, width) if width < block_words }} FROM {{ bitmaps }})
    JOIN {{ earlier }} AS a USING (first_id)
), blocks_of_a AS (
    SELECT *, {{ once() }} + {{ needed("shared", "min_count" if is_segmented else min_count) }} AS needed
    FROM (SELECT *, {{ once() }}{% for n in range(width) %} + bit_count(w{{ n }})::FLOAT{% endfor %} AS shared FROM words_of_a)
    WHERE shared > 0
), blocks AS (
    SELECT /*+ BROADCAST(b) */ shiftleft(a.itemset_id::BIGINT, 32) | b.itemset_id AS candidate, needed,
           {{ once() }}{% for n in range(width) %} + bit_count(w{{ n }} & {{ word("b.slot", n) }})::FLOAT{% endfor %} AS baskets
    FROM blocks_of_a AS a
    JOIN {{ later }} AS b ON b.prefix_id = a.prefix_id AND b.item_id > a.item_id
)
SELECT candidate, sum(baskets::DOUBLE) AS total FROM blocks WHERE baskets >= needed GROUP BY candidate HAVING total >= {{ min_count }}
