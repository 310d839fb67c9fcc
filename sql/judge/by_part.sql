-- One row per {{ key }}, with a column for each part.
SELECT {{ key }}{% for n in range(parts) %}, max({{ value }}) FILTER (part = {{ n }}) AS n{{ n }}{% endfor %} FROM {{ rows }} GROUP BY {{ key }}
