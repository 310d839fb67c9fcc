-- One row per row of the source, with its number.
{% if is_record %}
-- Its cells are one list from here on, since planning takes time with the square of the number of expressions.
SELECT row_number() OVER () AS row_no, *
FROM (SELECT {% for name in others %}{{ name }}, {% endfor %}[{{ columns | join("::VARCHAR, ") }}::VARCHAR] AS cells FROM {{ rows }})
{% else %}
SELECT row_number() OVER () AS row_no, * FROM {{ rows }}
{% endif %}
