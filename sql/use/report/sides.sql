-- One row per rule that the page is about, with the ids of its sides.
SELECT *, (rule_id // {{ factor }})::INTEGER AS antecedent_id, (rule_id % {{ factor }})::INTEGER AS consequent_id FROM {{ rules }}
