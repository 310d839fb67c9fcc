{% from "judge/contrasts/macros.sql" import with_itemsets %}
-- One row per segment and rule, with its counts there and in the pooled baskets. `echo` is the ratio that the right side
-- has in the baskets without the left side. That much of a difference is the item's, and not the rule's.
WITH counts AS MATERIALIZED (
    SELECT segment_id, codes, coalesce(needed.support_count, {{ "counted.support_count, " if counts }}0)::BIGINT AS baskets
    FROM {{ needed }} AS needed{{ " LEFT JOIN %s AS counted USING (itemset_id)" % (counts,) if counts }}
), tests AS (
    SELECT test.segment_id, left_codes, code, itemset.baskets AS support_count, antecedent.baskets AS antecedent_count,
           consequent.baskets AS consequent_count, among.baskets AS basket_count
    FROM {{ tests }} AS test
    {{ with_itemsets("counts") }}
), outside AS (
    SELECT test.*, coalesce(own.support_count, 0) - test.support_count AS found, segment.basket_count - antecedent_count AS baskets,
           pooled.support_count - consequent_count - found AS rest_found, {{ basket_count }} - test.basket_count - baskets AS rest_baskets
    FROM tests AS test
    LEFT JOIN {{ item_counts }} AS own USING (segment_id, code)
    JOIN (FROM {{ item_counts }} WHERE segment_id = 0) AS pooled ON pooled.code = test.code
    JOIN {{ segments }} AS segment ON segment.segment_id = test.segment_id
)
SELECT * EXCLUDE (found, baskets, rest_found, rest_baskets),
       (found + {{ prior }}) / (if(rest_baskets > 0, rest_found::DOUBLE * baskets / rest_baskets, found) + {{ prior }}) AS echo
FROM outside
