{% from "db/macros.sql" import packed %}
-- One row per itemset: the value of its items in those of some baskets that hold them all.
SELECT itemset_id, sum(value) AS revenue
FROM {{ occurrences }} AS occurrence
JOIN {{ members }} AS member USING (itemset_id)
JOIN {{ values }} AS line ON line.basket_and_code = {{ packed("occurrence.basket_no", "member.code") }}
GROUP BY itemset_id
