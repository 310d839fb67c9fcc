{% from "read/text_macros.sql" import space, trimmed %}
{% macro is_own_name(name) -%}
{% set cell, own = name | identifier, name | literal %}
{{ "CASE WHEN contains(%s, %s) THEN trim(%s, %s) = %s ELSE false END" % (cell, own, cell, space, own) if name in exact else "%s = %s" % (cell, own) }}
{%- endmacro %}
-- One row per row of the file that is not empty: its cells as trimmed text.
SELECT *
FROM (
    SELECT
{% for name in wanted %}
        {{ name | identifier if name in exact else trimmed(name | identifier) }} AS {{ name | identifier }}{{ "," if not loop.last }}
{% endfor %}
    FROM read_csv(
        {{ file }}, auto_detect = false, header = false, skip = {{ head.head_lines }}, store_rejects = true,
        delim = {{ head.separator | literal }}, quote = '"', escape = '"', hive_partitioning = false,
        columns = { {% for name in head.columns %}{{ name | literal }}: 'VARCHAR'{{ ", " if not loop.last }}{% endfor %} }
    )
    WHERE CASE WHEN {{ head.columns[0] | identifier }} BETWEEN '!' AND '~' THEN true
               ELSE trim(concat({{ head.columns | map("identifier") | join(", ") }}), {{ space }}) <> '' END
    {{ computed_once }}
)
{% if head.has_header %}
-- Exports that were joined end to end repeat their header.
WHERE ({% for name in (wanted | list)[-20:] %}{{ " AND " if not loop.first }}{{ is_own_name(name) }}{% endfor %}) IS NOT TRUE
{% endif %}
