{% from "db/macros.sql" import packed %}
-- One row per itemset and word that has any of its baskets: those of its prefix that hold its last item.
{% if shorter %}
SELECT itemset.itemset_id, itemset.is_wanted, prefix.first_id, prefix.word_no, prefix.word & pair.word AS word
FROM {{ shorter }} AS prefix
JOIN {{ itemsets }} AS itemset ON itemset.prefix_id = prefix.itemset_id
JOIN {{ pair_words }} AS pair ON {{ packed("pair.first_slot", "pair.word_no") }} = {{ packed("itemset.first_slot", "prefix.word_no") }}
WHERE prefix.word & pair.word <> 0
{% else %}
SELECT itemset_id, is_wanted, first_id, word_no, word FROM {{ pair_words }} JOIN {{ itemsets }} USING (first_slot)
{% endif %}
