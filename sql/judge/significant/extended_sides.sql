{% from "search/macros.sql" import without %}
-- One row per itemset or antecedent of the rules.
SELECT item_ids FROM {{ rules }} UNION SELECT {{ without("item_ids", "consequent_id") }} FROM {{ rules }}
