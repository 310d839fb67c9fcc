{% from "db/macros.sql" import in_batch, is_sure, needed %}
{% from "count/spark_macros.sql" import once, paths %}
{# Levels share compiled code if they read as many pairs, so the last pair is repeated up to one of these numbers. #}
{% set steps = [2, 4, 9, 19] | select("ge", size - 1) | first | default(size - 1) %}
{# Java does not compile a method that reads more than about 40 words, so long itemsets take a block in parts. #}
{% set width = [8, 4, 2] | select("le", block_words) | select("le", 40 // (steps + 1)) | first | default(1) %}
{# `+` and `[]` check for errors, which doubles the time. A slot is a multiple of the block's words, so `|` adds. #}
{% macro word(slot, n) %}get(words, {{ slot }}{{ " | part" if width < block_words }} | {{ n }}){% endmacro %}
{% set later %}
SELECT itemset_id, prefix_id, item_id, first_slot::INTEGER AS slot
FROM {{ itemsets }} WHERE NOT {{ is_sure() }} AND {{ in_batch("prefix_id", batch, batches) }}
{% endset %}
-- One row per candidate and block: the level joined to itself, beside the bitmaps of its first items. No bitmap moves.
SELECT /*+ BROADCAST(b) */ shiftleft(a.itemset_id::BIGINT, 32) | b.itemset_id AS candidate, needed,
       {{ once() }}{% for n in range(width) %} + bit_count(w{{ n }} & {{ word("b.slot", n) }})::FLOAT{% endfor %} AS baskets
FROM (
    SELECT *, {{ once() }} + {{ needed("shared", "min_count" if is_segmented else min_count) }} AS needed
    FROM (
        SELECT *, {{ once() }}{% for n in range(width) %} + bit_count(w{{ n }})::FLOAT{% endfor %} AS shared
        FROM (
            SELECT /*+ BROADCAST(a) */ *
{% for n in range(width) %}
                 , {% for step in range(steps) %}{{ " & " if step }}{{ word("slot%d" % step, n) }}{% endfor %} AS w{{ n }}
{% endfor %}
            FROM (SELECT *{{ ", explode(sequence(0, %d, %d)) AS part" % (block_words - 1, width) if width < block_words }} FROM {{ pair_bitmaps }})
            JOIN {{ w.sent }}
                SELECT itemset_id, prefix_id, item_id, support_count, first_id{{ ", min_count" if is_segmented }}
                       {%- for step in range(steps) %}, slots[{{ [step + 1, size - 1] | min }}] AS slot{{ step }}{% endfor %}

                FROM {{ paths(bitmaps, pair_bitmaps, pairs) }}
                JOIN (SELECT prefix_id, max(item_id) AS last_id FROM ({{ later }}) GROUP BY prefix_id) USING (prefix_id)
                WHERE item_id < last_id
            {{ w.end_sent }} AS a USING (first_id)
        )
    )
    WHERE shared > 0
) AS a
JOIN {{ w.sent }}{{ later }}{{ w.end_sent }} AS b ON b.prefix_id = a.prefix_id AND b.item_id > a.item_id
