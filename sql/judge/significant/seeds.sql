-- One row per item that may be a consequent, as a rule with nothing on the left.
SELECT [item_id] AS item_ids, item_id AS consequent_id, support_count, basket_count AS antecedent_count
FROM {{ items }}{{ " WHERE item_id IN " ~ consequents if consequents }}
