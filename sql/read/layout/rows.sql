{% from "read/text_macros.sql" import is_total %}
-- One row per row of the source, with whether it is a spreadsheet's row of totals.
SELECT *, NOT is_total{% for key in keys %} AND coalesce({{ key }}::VARCHAR, '') <> ''{% endfor %} AS is_basket
FROM (
    SELECT *, coalesce(false
{% for name in labels %}
        OR {{ is_total(name, is_record) }}
{% endfor %}
{% if is_record %}
        -- Among values, a word is a label only in the last rows, and beside nothing but numbers.
        OR CASE WHEN row_no > {{ rows.rows }} - 3 THEN {{ is_total("trim(cells[1])", false) }} AND trim(cells[1]) NOT LIKE '-%'
                     AND NOT regexp_matches(concat(array_to_string(cells[2:], ' ')), '\pL\pL') END
{% endif %}
    , false) AS is_total
    FROM {{ rows }}
)
