{% from "read/text_macros.sql" import fingerprint %}
-- One row per item of an itemset of a run, with the item's fingerprint.
SELECT itemset_id, item_id, item_key, fingerprint
FROM {{ schema }}.stored_itemset_items
JOIN (SELECT item_id, item_key, {{ fingerprint("item_key") }} AS fingerprint FROM {{ schema }}.stored_items WHERE run_id = {{ run_id }}) USING (item_id)
WHERE run_id = {{ run_id }}
