-- One row per pair and block that has any of its baskets: the pair's words side by side.
SELECT pair, block
{% for n in range(block_words) %}
     , coalesce(bit_or(word) FILTER (WHERE place = {{ n }}), 0) AS w{{ n }}
{% endfor %}
FROM (SELECT pair, word, word_no // {{ block_words }}{{ " + %d" % first_block if first_block }} AS block, word_no % {{ block_words }} AS place FROM {{ words }})
GROUP BY pair, block
