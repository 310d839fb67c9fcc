{% from "db/macros.sql" import packed %}
{% from "judge/macros.sql" import exact_sum %}
-- One row per test, with the baskets that would hold both sides by chance, and the fewest and the most that could.
{% if by_size %}
-- A basket with the consequent is in the class of its other items. Those then say nothing of whether it has the consequent.
WITH sides AS (
    SELECT {{ packed("antecedent_id", "consequent_id") }} AS sides, itemset_id, among_id,
           if({{ is_reversed }}, consequent_id, antecedent_id) AS left_id, if({{ is_reversed }}, antecedent_id, consequent_id) AS right_id
    FROM {{ tests }}
), counts AS NOT MATERIALIZED (
    SELECT {{ packed("itemset_id", "class") }} AS key, * FROM {{ by_size }}
), tables AS (
    SELECT sides, x.whole + coalesce(xy.shifted - xy.whole, 0) AS a, y.shifted AS c, among.whole + y.shifted - y.whole AS n
    FROM {{ by_size }} AS x
    JOIN sides AS test ON left_id = x.itemset_id
    JOIN (SELECT * FROM counts SEMI JOIN sides ON right_id = counts.itemset_id WHERE shifted > 0) AS y ON y.key = {{ packed("right_id", "x.class") }}
    JOIN (SELECT * FROM counts SEMI JOIN sides ON among_id = counts.itemset_id) AS among ON among.key = {{ packed("among_id", "x.class") }}
    LEFT JOIN (SELECT * FROM counts WHERE shifted <> whole) AS xy ON xy.key = {{ packed("test.itemset_id", "x.class") }}
), totals AS (
    SELECT sides, {{ exact_sum("a::DOUBLE * c / n") }} AS expected_count, sum(greatest(a + c - n, 0))::BIGINT AS fewest, sum(least(a, c))::BIGINT AS most
    FROM tables GROUP BY sides
)
SELECT test.*, coalesce(expected_count, 0) AS expected_count, coalesce(fewest, 0) AS fewest, coalesce(most, 0) AS most
FROM {{ tests }} AS test LEFT JOIN totals ON sides = {{ packed("antecedent_id", "consequent_id") }}
{% else %}
SELECT *, antecedent_count::DOUBLE * consequent_count / greatest(basket_count, 1) AS expected_count,
       greatest(antecedent_count + consequent_count - basket_count, 0) AS fewest, least(antecedent_count, consequent_count) AS most
FROM {{ tests }}
{% endif %}
