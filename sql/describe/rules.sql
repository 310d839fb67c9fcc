{% from "macros.sql" import union %}
-- One row per rule, as it is stored.
SELECT antecedent_id, consequent_id, support_count FROM {{ union(rules) }}
