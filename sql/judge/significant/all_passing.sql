-- One row per test of a rule that has passed them all.
SELECT * FROM {{ tests }} WHERE {{ log_p }} <= log_critical
QUALIFY count(*) OVER (PARTITION BY itemset_id, item_id) = tests
