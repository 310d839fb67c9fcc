{% from "db/macros.sql" import packed %}
-- One row per itemset: the value of its own items in the baskets of its stand-in.
SELECT itemset_id, sum(revenue)::DOUBLE AS revenue
FROM {{ members }} JOIN {{ stand_ins }} USING (itemset_id)
JOIN (SELECT {{ packed("itemset_id", "code") }} AS key, revenue FROM {{ of_items }}) ON key = {{ packed("stand_in_id", "code") }}
GROUP BY itemset_id
