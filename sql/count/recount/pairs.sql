{% from "db/macros.sql" import packed, union %}
-- One row per pair that is the first and the last item of a wanted itemset.
SELECT {{ packed("prefix_id", "item_id") }} AS pair, prefix_id, item_id, first_slot
FROM {{ pairs }} SEMI JOIN {{ union(longer) }} USING (first_slot)
