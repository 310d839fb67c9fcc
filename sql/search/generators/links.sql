-- One row per link of an itemset that is kept, under its new id.
SELECT link.* REPLACE (kept.itemset_id AS itemset_id) FROM {{ links }} AS link JOIN {{ kept }} AS kept ON counted_id = link.itemset_id
