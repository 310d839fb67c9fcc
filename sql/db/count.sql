-- One row: how many rows there are.
SELECT count(*)
FROM (
    SELECT 1 FROM {{ relation }}
{% if condition | default("") %}
    WHERE {{ condition }}
{% endif %}
{% if most | default(0) %}
    LIMIT {{ most }}
{% endif %}
)
