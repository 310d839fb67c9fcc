{# An expression, for either engine: the last of `starts` that a basket's size reaches, found by halving. #}
{% macro place(low, high) -%}
{% set middle = (low + high) // 2 %}
{{- low if middle == low else "if(%s < %d, %s, %s)" % (size, starts[middle], place(low, middle), place(middle, high)) -}}
{% endmacro %}
{{ place(0, starts | length) }}
