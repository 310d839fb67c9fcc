{# The spellings that the tests share. #}

{# The logarithm of a bound on the chance of k successes or more in n independent trials, of which e are expected.
   From e + 1 on, equal chances give the heaviest tail (Hoeffding, 1956), and its terms fall faster than a geometric series. #}
{% macro log_tail(k, n, e) -%}
CASE WHEN {{ k }} < {{ e }} + 1 OR {{ e }} <= 0 THEN 0 ELSE least(
    {{ log_choose(n, k) }} + {{ k }} * ln({{ e }} / {{ n }}) + ({{ n }} - {{ k }}) * ln(1 - {{ e }} / {{ n }})
    - ln(1 - ({{ n }} - {{ k }}) * {{ e }} / (({{ k }} + 1) * ({{ n }} - {{ e }}))), 0) END
{%- endmacro %}

{# The same with customers. Either each counts once, or all counts shrink by Kish's design effect. Both are cautious.
   Then one is taken off, so that no result hangs on any one customer. #}
{% macro log_tail_with_customers(k, n, e, repeats, effect) -%}
least({{ log_tail("(%s - %s - 1)" % (k, repeats), n, e) }},
      {{ log_tail("(%s / %s - 1)" % (k, effect), "(%s / %s)" % (n, effect), "(%s / %s)" % (e, effect)) }})
{%- endmacro %}

{# Webb's layered critical value: rules of k items get 2^-(k-1) of alpha, and share it equally. #}
{% macro log_critical(log_alpha, size, item_count) -%}
({{ log_alpha | literal }} - ({{ size }} - 1) * ln(2) - ln({{ size }}) - {{ log_choose(item_count, size) }})
{%- endmacro %}

{% macro log_choose(n, k) -%}
(lgamma({{ n }} + 1) - lgamma({{ k }} + 1) - lgamma({{ n }} - {{ k }} + 1))
{%- endmacro %}
