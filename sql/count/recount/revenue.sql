{% from "db/macros.sql" import packed %}
-- One row per wanted itemset of a level: the value of its items in the baskets that hold them all.
SELECT itemset_id, sum(value) AS revenue
FROM (
{% include "count/recount/occurrences.sql" %}

) AS occurrence
JOIN (SELECT itemset_id, code FROM {{ members }} SEMI JOIN {{ itemsets }} USING (itemset_id) JOIN {{ items }} USING (item_id)) AS member
    USING (itemset_id)
JOIN {{ values }} AS line ON line.basket_and_code = {{ packed("occurrence.basket_no", "member.code") }}
GROUP BY itemset_id
