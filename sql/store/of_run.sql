-- One row per row that a run has in a table or view, and that meets the conditions.
SELECT {{ columns }} FROM {{ schema }}.{{ table }}
WHERE run_id = {{ run_id }}{% for condition in conditions %} AND {{ condition }}{% endfor %}
