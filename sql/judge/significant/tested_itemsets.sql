-- One row per itemset that a test needs the counts of.
SELECT * FROM (SELECT DISTINCT unnest([item_ids, antecedent, consequent, among]) AS item_ids FROM {{ tests }}) WHERE len(item_ids) > 0
