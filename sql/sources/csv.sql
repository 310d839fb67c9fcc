{% from "macros.sql" import computed_once %}
{# Tab, carriage return, space, no-break space, ideographic space, and the byte order mark of a joined file. #}
{% set spaces = [9, 13, 32, 160, 12288, 65279] %}
{% set space = "chr(%s)" % spaces | join(") || chr(") %}
{% macro trimmed(name) -%}
{# Few cells have space around them, and looking is cheaper than trimming. #}
CASE WHEN unicode({{ name }}) IN ({{ spaces | join(", ") }}) OR unicode(right({{ name }}, 1)) IN ({{ spaces | join(", ") }})
             THEN nullif(trim({{ name }}, {{ space }}), '') ELSE {{ name }} END
{%- endmacro %}
-- One row per row of the file that is not empty: its cells as trimmed text.
SELECT *
FROM (
    SELECT
{% for name in wanted %}
        {{ trimmed(name | identifier) }} AS {{ name | identifier }}{{ "," if not loop.last }}
{% endfor %}
    FROM read_csv(
        {{ file }}, auto_detect = false, header = false, skip = {{ layout.head_lines }}, store_rejects = true,
        delim = {{ layout.separator | literal }}, quote = '"', escape = '"', hive_partitioning = false,
        columns = { {% for name in layout.columns %}{{ name | literal }}: 'VARCHAR'{{ ", " if not loop.last }}{% endfor %} }
    )
    WHERE CASE WHEN {{ layout.columns[0] | identifier }} BETWEEN '!' AND '~' THEN true
               ELSE trim(concat({{ layout.columns | map("identifier") | join(", ") }}), {{ space }}) <> '' END
    {{ computed_once() }}
)
-- Exports that were joined end to end repeat their header.
WHERE ({% for name in wanted %}{{ " AND " if not loop.first }}{{ name | identifier }} = {{ name | literal }}{% endfor %}) IS NOT TRUE
