SELECT {% for alias, sql in expressions.items() %}{{ ", " if not loop.first }}{{ sql }} AS {{ alias }}{% endfor %}

FROM {{ relation }}
{% if where %}
WHERE {{ where }}
{% endif %}
