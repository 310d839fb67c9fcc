{% from "read/text_macros.sql" import as_text %}
-- One row per cell of a basket's row that is not empty, and per entry of its lists.
SELECT *
FROM (
    SELECT row_no, unnest(flatten([
{% for name, kind in types.items() %}
{% if kind.endswith("]") %}
        list_transform({{ name }}, lambda value: {{ as_text("value", kind.rpartition("[")[0]) }})
{%- else %}
        [{{ as_text(name, kind) }}]
{%- endif %}{{ "," if not loop.last }}
{% endfor %}
    ])) AS cell
    FROM {{ rows }}
)
WHERE cell <> ''
