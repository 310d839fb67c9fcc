-- One row for each of the rules with the highest lower bound on lift. Of equals, the commoner and shorter lead.
SELECT itemset_id, antecedent_id, consequent_id, support_count, {{ measures | join(", ") }}, bound
FROM (
    SELECT itemset_id, antecedent_id, consequent_id, support_count, antecedent_count, consequent_count, basket_count, {{ bound }} AS bound
    FROM {{ rules }}
    ORDER BY bound DESC, support_count DESC, itemset_id, antecedent_id
    LIMIT {{ most }}
)
QUALIFY row_number() OVER (PARTITION BY itemset_id ORDER BY bound DESC, antecedent_id) = 1
ORDER BY bound DESC, support_count DESC, itemset_id
