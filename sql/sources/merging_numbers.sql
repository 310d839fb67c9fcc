-- One row: the columns in which cells that differ, like 12.1 and 12.10, are the same number.
SELECT [
{% for name in columns %}
    CASE WHEN count(DISTINCT {{ name | identifier }}) > count(DISTINCT {{ name | identifier }}::DOUBLE) THEN {{ name | literal }} END,
{% endfor %}
    any_value(NULL::VARCHAR)
]
FROM {{ cells }}
