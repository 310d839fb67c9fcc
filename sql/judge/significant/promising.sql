{% from "judge/macros.sql" import log_choose %}
{% from "search/macros.sql" import without %}
-- One row per frequent rule whose new item may be significant. A p-value is at least the chance of the count itself.
SELECT item_ids, consequent_id, segment_id, log_critical
FROM (
    SELECT rule.*, xy.support_count AS together, x.support_count AS antecedent_count
    FROM {{ rules }} AS rule
    JOIN {{ counts }} AS xy ON xy.item_ids = rule.item_ids AND xy.support_count >= rule.min_count
    JOIN {{ counts }} AS x ON x.item_ids = {{ without("rule.item_ids", "consequent_id") }}
    WHERE xy.support_count::HUGEINT * basket_count > x.support_count::HUGEINT * consequent_count
    {{ computed_once }}
)
WHERE {{ log_choose("consequent_count", "together") }} + {{ log_choose("(basket_count - consequent_count)", "(antecedent_count - together)") }}
      - {{ log_choose("basket_count", "antecedent_count") }} <= log_critical + 1e-3
