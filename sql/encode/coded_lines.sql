-- One row per line and code: that of its item, and that of each of its categories.
SELECT basket_id, {{ "value, " if has_value }}{{ "unnest(codes) AS code" if members else "code" }}
FROM {{ lines }} AS line
{% if members %}
JOIN {{ members }} AS member ON member.item = line.item{% for alias in categories %} AND member.{{ alias }} IS NOT DISTINCT FROM line.{{ alias }}{% endfor %}
{% else %}
JOIN {{ dictionary }} USING (item)
{% endif %}
