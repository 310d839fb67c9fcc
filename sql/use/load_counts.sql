-- One row: the baskets and the items of a table of lines. Whole numbers in a narrow range are counted as bits.
{% for name, ends in ranges.items() %}
{{ "SELECT" if loop.first else "     ," }}
{%- if ends %} (SELECT bit_count(bitstring_agg({{ name }}, {{ ends[0] }}, {{ ends[1] }})) FROM {{ lines }} WHERE basket_id IS NOT NULL)
{% else %} (SELECT count(*) FILTER ({{ name }}::VARCHAR <> '') FROM (SELECT DISTINCT {{ name }} FROM {{ lines }} WHERE basket_id IS NOT NULL {{ computed_once }}))
{% endif %}
{% endfor %}
