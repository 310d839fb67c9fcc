{% from "count/macros.sql" import basket_count %}
-- One row per itemset and part: the bits of its words.
SELECT itemset_id, part::INTEGER AS part, sum(baskets::DOUBLE) AS support_count
FROM (SELECT itemset_id, part, {{ basket_count(block_words, "shared") }} AS baskets FROM {{ shared }} AS shared {{ computed_once }})
WHERE baskets > 0
GROUP BY ALL
