{% from "db/macros.sql" import packed %}
-- One row per itemset and item of it, with the subset that is left without that item.
SELECT new.itemset_id, new.item_id, new.prefix_id AS subset_id, new.support_count, subset.support_count AS subset_count
FROM {{ itemsets }} AS new
JOIN {{ shorter }} AS subset ON subset.itemset_id = new.prefix_id
UNION ALL
-- Leaving out an earlier item gives what the prefix leaves without it, extended by the last item.
SELECT new.itemset_id, link.item_id, subset.itemset_id, new.support_count, subset.support_count
FROM {{ links or "(SELECT itemset_id, item_id, prefix_id AS subset_id FROM %s)" % (shorter,) }} AS link
JOIN {{ itemsets }} AS new ON new.prefix_id = link.itemset_id
JOIN {{ shorter }} AS subset
  ON {{ packed("subset.prefix_id", "subset.item_id") }} = {{ packed("link.subset_id", "new.item_id") }}
