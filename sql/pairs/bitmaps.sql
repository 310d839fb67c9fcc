{% from "macros.sql" import with_counted_sibling %}
-- One row per pair and block of baskets: the pair's words side by side.
SELECT itemset_id, prefix_id, item_id, support_count, block{% for w in range(block_words) %}, w{{ w }}{% endfor %}

FROM (
    SELECT pair, word_no // {{ block_words }} AS block
{% for w in range(block_words) %}
         , bit_or(word * (word_no % {{ block_words }} = {{ w }})::BIGINT) AS w{{ w }}
{% endfor %}
    FROM {{ words }}
    GROUP BY pair, block
)
JOIN {{ with_counted_sibling(pairs) }} ON pair = prefix_id::{{ key_type }} * {{ item_count }} + item_id
