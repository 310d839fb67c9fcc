{% from "db/macros.sql" import union %}
{% set itemsets = rules.itemsets %}
{% set has_customers = "customer_count" in rules.details %}
-- One row per item of a rule that may be a finding, with the rule's counts without that item. The consequent is last.
WITH weighed AS NOT MATERIALIZED (
    SELECT segment_id, size, itemset_id, antecedent_id, consequent_id, support_count, antecedent_count, consequent_count, basket_count,
           {{ "design_effect" if has_customers else "1" }} AS effect, {{ "expected_count" if has_expected else "NULL" }} AS expected,
           greatest(antecedent_count::DOUBLE * consequent_count / basket_count, expected) AS chance,
           (support_count * (ln(support_count / chance) - 1) + chance) / sqrt(effect) / (size - 1) AS weight
    FROM {{ rules.quickest }}
    WHERE size <= {{ longest }} AND consequent_id < {{ itemsets.frequent.items.rows }} AND support_count > chance
          -- A pair is most confident from its rarer item, which has the lower id.
          {{ "AND (size > 2 OR antecedent_id < consequent_id)" if not is_targeted }}
          {{ "AND 2 * top_customer_baskets <= support_count" if has_customers }}
          {{ "AND holds" if "holds" in rules.details }}
          {{ "AND folds_held >= %d" % least_folds if least_folds }}
), ordered AS (
    -- A consequent's later rules wait for other consequents' first, so that one family does not fill the list.
    SELECT *, weight / sqrt(row_number() OVER (PARTITION BY consequent_id ORDER BY weight DESC, antecedent_id)) AS priority
    FROM {{ "weighed" if itemsets.frequent.segments else "(FROM weighed ORDER BY weight DESC, itemset_id, antecedent_id LIMIT %d)" % (10 * most) }}
), chosen AS (
    SELECT * FROM ordered
{% if itemsets.frequent.segments %}
    QUALIFY row_number() OVER (PARTITION BY segment_id ORDER BY priority DESC, itemset_id, antecedent_id) <= if(segment_id = 0, {{ most }}, {{ most_in_segment }})
{% else %}
    ORDER BY priority DESC, itemset_id, antecedent_id LIMIT {{ most }}
{% endif %}
), members AS (
    SELECT rule.*, link.item_id, link.subset_count AS with_consequent FROM {{ union(itemsets.links[:longest - 1]) }} AS link JOIN chosen AS rule USING (itemset_id)
)
SELECT rule.segment_id, antecedent_id, consequent_id, rule.support_count, antecedent_count, consequent_count, rule.basket_count, effect, expected,
       label, item.item_key, with_consequent, link.subset_count, {{ "sizes.counts" if sizes else "NULL" }}
FROM {{ union(itemsets.links[:longest - 2]) }} AS link
RIGHT JOIN members AS rule ON rule.antecedent_id = link.itemset_id AND rule.item_id = link.item_id
JOIN {{ itemsets.frequent.items }} AS item ON item.item_id = rule.item_id
{% if sizes %}
JOIN {{ sizes }} AS sizes ON sizes.code = item.code AND sizes.segment_id = item.segment_id
{% endif %}
ORDER BY rule.segment_id, antecedent_id, consequent_id, rule.item_id = consequent_id, label
