{% from "search/macros.sql" import without %}
-- One row per test of a rule: of its whole antecedent, and of each item of it among the baskets that hold the others.
SELECT item_ids, consequent_id AS item_id, segment_id, log_critical, antecedent, consequent, {{ without("consequent", "consequent_id") }} AS among
FROM (
    SELECT *, {{ without("item_ids", "consequent_id") }} AS antecedent,
           unnest([[consequent_id]]{{ " || list_transform(antecedent, lambda tested: %s)" % without("item_ids", "tested") if size > 2 }}) AS consequent
    FROM {{ rules }}
)
