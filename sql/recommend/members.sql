-- One row per item of an itemset of a run, with the item's fingerprint.
SELECT member.itemset_id, member.item_id, item_key, fingerprint
FROM {{ schema }}.stored_itemset_items AS member
JOIN {{ schema }}.stored_items USING (run_id, item_id)
JOIN {{ schema }}.stored_itemsets AS single ON single.run_id = member.run_id AND single.itemset_id = member.item_id
WHERE member.run_id = {{ run_id }}
