-- One row per itemset that holds any of the items{{ ", with how many of them" if counts }}.
SELECT itemset_id{{ ", count(*)" if counts }} FROM {{ schema }}.stored_itemset_items
WHERE run_id = {{ run_id }} AND item_id IN ({{ ids | join(", ") }}){{ " GROUP BY itemset_id" if counts }}
