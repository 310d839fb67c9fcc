{% from "db/macros.sql" import packed %}
-- One row per itemset: its labels in code point order, and a hash of its keys.
-- An itemset is its stem plus the item whose label sorts last, so each label is made by one concatenation.
WITH stems AS (
    SELECT new.itemset_id, new.prefix_id, new.item_id, new.support_count, greatest(added.rank, prefix.rank) AS rank,
           xor(prefix.fingerprint, added.fingerprint) AS fingerprint,
           CASE WHEN added.rank > prefix.rank THEN {{ packed("prefix.prefix_id", "prefix.item_id") }}
                ELSE {{ packed("prefix.stem_id", "new.item_id") }} END AS stem
    FROM {{ itemsets }} AS new
    JOIN {{ shorter }} AS prefix ON prefix.itemset_id = new.prefix_id
    JOIN {{ singles }} AS added ON added.item_id = new.item_id
)
SELECT new.itemset_id, new.prefix_id, new.item_id, stem.itemset_id AS stem_id, new.rank,
       concat(stem.items, ', ', last.items) AS items, stem.size + 1 AS size, new.support_count, new.fingerprint
FROM stems AS new
JOIN {{ shorter }} AS stem ON {{ packed("stem.prefix_id", "stem.item_id") }} = new.stem
JOIN {{ singles }} AS last ON last.rank = new.rank
