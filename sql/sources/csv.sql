{% macro trimmed(name) -%}
{# Few cells have space around them, and looking is cheaper than trimming. #}
CASE WHEN unicode({{ name }}) IN (9, 32, 160, 12288) OR unicode(right({{ name }}, 1)) IN (9, 13, 32, 160, 12288)
            THEN nullif(trim({{ name }}, chr(9) || chr(13) || ' ' || chr(160) || chr(12288)), '') ELSE {{ name }} END
{%- endmacro %}
-- One row per row of the file that is not empty: its cells as trimmed text.
SELECT *
FROM (
    SELECT
{% for name in wanted %}
       {{ trimmed(name | identifier) }} AS {{ name | identifier }}{{ "," if not loop.last }}
{% endfor %}
    FROM read_csv(
        {{ file }}, auto_detect = false, header = false, skip = {{ layout.skipped_lines }},
        delim = {{ layout.separator | literal }}, quote = '"', escape = '"', hive_partitioning = false,
        store_rejects = true,
        columns = { {% for name in layout.columns %}{{ name | literal }}: 'VARCHAR'{{ ", " if not loop.last }}{% endfor %} }
    )
)
WHERE coalesce({{ wanted | map("identifier") | join(", ") }}) IS NOT NULL
  -- Exports that were joined end to end repeat their header.
  AND ({% for name in wanted %}{{ " AND " if not loop.first }}{{ name | identifier }} = {{ name | literal }}{% endfor %}) IS NOT TRUE
