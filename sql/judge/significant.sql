-- One row per rule that passed every test.
SELECT * EXCLUDE (log_critical) FROM {{ rules }} WHERE size = 2
UNION ALL
SELECT * EXCLUDE (log_critical) FROM {{ rules }}
SEMI JOIN (SELECT itemset_id, antecedent_id FROM {{ tests }} GROUP BY ALL HAVING bool_and(log_p <= log_critical))
    USING (itemset_id, antecedent_id)
