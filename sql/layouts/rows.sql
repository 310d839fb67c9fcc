{% from "text.sql" import is_total %}
-- One row per row of the source, with whether it is a spreadsheet's row of totals.
SELECT *, NOT is_total{% for key in keys %} AND coalesce({{ key }}::VARCHAR, '') <> ''{% endfor %} AS is_basket
FROM (
    SELECT *, coalesce(false
{% for name in labels %}
        OR {{ is_total(name, is_record) }}
{% endfor %}
{% if is_record %}
        -- Among values, only a word that stands once and last is a label.
        OR ({{ is_total("trim(cells[1])", false) }} AND row_no = {{ rows.rows }} AND (SELECT count(*) FROM {{ rows }} WHERE {{ is_total("trim(cells[1])", false) }}) = 1)
{% endif %}
    , false) AS is_total
    FROM {{ rows }}
)
