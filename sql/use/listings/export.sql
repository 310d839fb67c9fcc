-- Writes the rows of a listing to a file.
COPY (
{% if guarded %}
-- A spreadsheet runs a cell that starts with one of these characters as a formula.
SELECT * REPLACE (
{% for name in guarded | map("identifier") %}
    CASE WHEN ltrim({{ name }})[1] IN ('=', '+', '-', '@', chr(9), chr(10), chr(13)) THEN '''' || {{ name }} ELSE {{ name }} END AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
)
FROM (
{{ rows }}
)
{% else %}
{{ rows }}
{% endif %}
) TO {{ file | literal }} (FORMAT {{ format }}{{ ", ARRAY true" if format == "json" }})
