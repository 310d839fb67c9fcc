-- One row per test, with the baskets that would hold both sides by chance, and the fewest and the most that could.
{% if by_size %}
{% macro over_classes(term) %}({% for class in by_size.classes %}{{ " + " if not loop.first }}{{ term.replace("#", class | string) }}{% endfor %}){% endmacro %}
-- A basket with the consequent is in the class of its other items. Those then say nothing of whether it has the consequent.
WITH tables AS (
    SELECT test.*, x.total::DOUBLE AS all_a, y.total::DOUBLE AS all_c, among.total::DOUBLE AS all_n
{% for class in by_size.classes %}
         , (x.whole{{ class }} + xy.gain{{ class }})::DOUBLE AS a_{{ class }}, (y.whole{{ class }} + y.gain{{ class }})::DOUBLE AS c_{{ class }}, (among.whole{{ class }} + y.gain{{ class }})::DOUBLE AS n_{{ class }}
{% endfor %}
    FROM {{ tests }} AS test
    JOIN {{ by_size.counts }} AS x ON x.itemset_id = if({{ is_reversed }}, consequent_id, antecedent_id)
    JOIN {{ by_size.counts }} AS y ON y.itemset_id = if({{ is_reversed }}, antecedent_id, consequent_id)
    JOIN {{ by_size.counts }} AS xy ON xy.itemset_id = test.itemset_id
    JOIN {{ by_size.counts }} AS among ON among.itemset_id = test.among_id
)
-- `abs` stands in for `least` and `greatest`, and a tiny number for a test of n = 0. Both are far quicker.
SELECT COLUMNS(lambda name: NOT regexp_full_match(name, '[acn]_\d+|all_[acn]')),
       {{ over_classes("a_# * c_# / (n_# + 1e-300)") }} AS expected_count,
       ((all_a + all_c - all_n + {{ over_classes("abs(a_# + c_# - n_#)") }}) / 2)::BIGINT AS fewest,
       ((all_a + all_c - {{ over_classes("abs(a_# - c_#)") }}) / 2)::BIGINT AS most
FROM tables
{% else %}
SELECT *, antecedent_count::DOUBLE * consequent_count / greatest(basket_count, 1) AS expected_count,
       greatest(antecedent_count + consequent_count - basket_count, 0) AS fewest, least(antecedent_count, consequent_count) AS most
FROM {{ tests }}
{% endif %}
