{% from "db/macros.sql" import packed %}
-- One row per itemset and word: its baskets, and the bits that must be traced to a customer. Those are a customer's
-- bits but the first, and all bits of a customer who is split.
WITH masks AS (
    SELECT {{ packed("first_id", "place // %d" % word_bits) }} AS key,
           bit_or(if(place < high AND NOT is_split, bit, 0)) AS goes_on, bit_or(if(is_split, bit, 0)) AS split
    FROM (SELECT *, 1::HUGEINT << (place % {{ word_bits }}) AS bit FROM {{ lines }})
    GROUP BY key
)
-- The addition carries from a customer's first bit to their last place.
SELECT itemset_id, {{ packed("first_id", "word_no::BIGINT * %d" % word_bits) }} AS start, bit_count(word) AS baskets,
       coalesce(word & (xor((word & goes_on) + goes_on, xor(word & goes_on, goes_on)) | split), 0) AS traced
FROM {{ words }} LEFT JOIN masks ON key = {{ packed("first_id", "word_no") }}
