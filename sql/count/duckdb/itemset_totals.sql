{% from "count/macros.sql" import basket_count %}
-- One row per itemset and part: the bits of its words.
SELECT itemset_id, part::INTEGER AS part, sum({{ basket_count(block_words, "shared") }}::DOUBLE) AS support_count FROM {{ shared }} AS shared GROUP BY ALL
