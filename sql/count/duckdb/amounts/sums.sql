{% set most_words = most_blocks * block_words %}
{# FLOAT adds without overflow checks, and is exact for a word's bits times this many digits. #}
{% set at_once = 16 %}
-- One row per itemset and item of it: the item's amounts in those of some baskets that hold the itemset.
SELECT itemset_id, (member.pair % {{ item_count }})::INTEGER AS item_id, {{ "sum(bit_count(shared.word)) * (%d)::HUGEINT" % lowest }}
{% for some in range(digits) | batch(at_once) %}
     + sum(({% for digit in some %}{{ " + " if not loop.first }}bit_count(shared.word & plane{{ digit }})::FLOAT * {{ 2 ** loop.index0 }}::FLOAT{% endfor %})::DOUBLE)::HUGEINT * {{ 2 ** some[0] }}
{% endfor %}
       AS amount
FROM {{ words }} AS shared
JOIN (SELECT itemset_id, item_ids[1]::{{ word_key_type }} * {{ item_count }} + unnest(item_ids) AS pair FROM {{ itemsets }}) AS member USING (itemset_id)
JOIN {{ planes }} AS plane ON plane.pair::{{ word_key_type }} * {{ most_words }} + plane.word_no = member.pair * {{ most_words }} + shared.word_no
GROUP BY itemset_id, member.pair
