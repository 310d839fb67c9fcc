{% from "db/macros.sql" import packed %}
-- One row per itemset and word, which says whether a customer who is not split has several of its bits.
WITH regulars AS (SELECT key, bit_or(mask & (mask >> 1)) AS goes_on FROM {{ masks }} WHERE NOT is_split GROUP BY key)
-- The addition carries from a customer's first bit to their last place.
SELECT itemset_id, word.key, word,
       (word & xor((word & goes_on) + goes_on, xor(word & goes_on, goes_on))) <> 0 AS has_repeats
FROM (SELECT *, {{ packed("first_id", "word_no") }} AS key FROM {{ words }}) AS word LEFT JOIN regulars USING (key)
