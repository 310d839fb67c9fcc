-- One row per rule of the newest run of each name. Where no run is left, only the columns remain.
{% for name, relation in rules.items() %}
{{ "UNION ALL BY NAME " if not loop.first }}SELECT {{ name | literal }} AS name, * FROM {{ relation }} WHERE {{ has_runs }}
{% endfor %}
