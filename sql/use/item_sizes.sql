{% from "read/text_macros.sql" import list_of %}
-- One row per segment and given item, and one for all baskets of the segment: the baskets in each class of size.
SELECT segment, item_key, counts
FROM {{ schema }}.stored_item_sizes LEFT JOIN {{ schema }}.stored_segments USING (run_id, segment_id)
WHERE run_id = {{ run_id }} AND (item_key IS NULL OR item_key IN (SELECT unnest({{ list_of(keys) }})))
