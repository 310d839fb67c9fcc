-- One row per itemset of a level that is wanted, or is the prefix of a longer one that is.
SELECT itemset_id, prefix_id, item_id{{ ", first_slot" if level.size > 1 }}, itemset_id IN (SELECT itemset_id FROM {{ wanted }}) AS is_wanted
FROM {{ level.itemsets }}
WHERE is_wanted{{ " OR itemset_id IN (SELECT prefix_id FROM %s)" % (longer,) if longer }}
