-- One row per generator.
{% for level in levels %}
{{ "UNION ALL " if not loop.first }}SELECT itemset_id FROM {{ level }} WHERE distance = 0
{% endfor %}
