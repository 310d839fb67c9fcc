-- One row per itemset: that of its stand-in. The empty itemsets, whose ids are negative, have their own.
SELECT own.itemset_id, counts.* EXCLUDE (itemset_id) FROM {{ stand_ins }} AS own JOIN {{ counts }} AS counts ON counts.itemset_id = stand_in_id
UNION ALL
SELECT * FROM {{ counts }} WHERE itemset_id < 0
