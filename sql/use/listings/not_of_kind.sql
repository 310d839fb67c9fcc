-- One row per itemset that is not {{ kind }}. An itemset's fingerprint without an item's is that of the subset.
WITH itemsets AS (
    SELECT itemset_id, segment_id, size, support_count, fingerprint FROM {{ schema }}.stored_itemsets WHERE run_id = {{ run_id }}
), links AS (
    SELECT itemset.itemset_id, subset.itemset_id AS subset_id, itemset.support_count = subset.support_count AS is_as_common
    FROM {{ schema }}.stored_itemset_items AS member
    JOIN itemsets AS itemset USING (itemset_id)
    JOIN itemsets AS single ON single.itemset_id = member.item_id AND single.size = 1
    JOIN itemsets AS subset
      ON subset.fingerprint = xor(itemset.fingerprint, single.fingerprint) AND subset.segment_id = itemset.segment_id
    WHERE member.run_id = {{ run_id }}
)
{% if kind == "generator" %}
SELECT itemset_id FROM links WHERE is_as_common
UNION ALL
-- An item in every basket is as common as the empty set.
SELECT itemset_id FROM {{ schema }}.stored_itemset_rows WHERE run_id = {{ run_id }} AND support = 1
{% else %}
SELECT subset_id FROM links{{ " WHERE is_as_common" if kind == "closed" }}
UNION ALL
SELECT itemset_id FROM {{ schema }}.stored_borders JOIN itemsets USING (itemset_id)
WHERE run_id = {{ run_id }}{{ " AND superset_count = support_count" if kind == "closed" }}
{% endif %}
