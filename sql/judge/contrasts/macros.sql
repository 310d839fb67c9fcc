{% from "judge/macros.sql" import log_critical %}

{# Joins a test to the rows of its four itemsets, under the names that their ids have in a rule. #}
{% macro with_itemsets(itemsets) -%}
{% for name, segment, codes in [("itemset", "test.segment_id", "codes"), ("antecedent", "test.segment_id", "left_codes"), ("consequent", "0", "codes"), ("among", "0", "left_codes")] %}
LEFT JOIN {{ itemsets }} AS {{ name }} ON {{ name }}.segment_id = {{ segment }} AND {{ name }}.codes = test.{{ codes }}
{% endfor %}
{%- endmacro %}

{# The successes, trials and mean of a test, whichever way it goes. #}
{% macro tail_cells(expected) -%}
if(is_up, support_count - fewest, most - support_count)::DOUBLE AS k, (most - fewest)::DOUBLE AS n, if(is_up, {{ expected }} - fewest, most - {{ expected }}) AS e
{%- endmacro %}

{# Whether the odds of being in the segment differ enough from those that are expected. #}
{% macro matters(expected, least_ratio) -%}
if(is_up, support_count * (consequent_count - {{ expected }}) >= {{ least_ratio }} * {{ expected }} * (consequent_count - support_count),
          {{ least_ratio }} * support_count * (consequent_count - {{ expected }}) <= {{ expected }} * (consequent_count - support_count))
{%- endmacro %}

{% macro critical(log_alpha, item_count) %}{{ log_critical(log_alpha, "(len(left_codes) + 1)", item_count) }}{% endmacro %}
