{% from "text.sql" import as_text, trimmed %}
-- One row per item of a basket: the cells and lists of its row, without their padding.
WITH cells AS (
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
), parts AS (
{% if are_lists %}
    SELECT row_no, unnest(replace(regexp_replace(trim(cell), '(?s)^\{(.*)\}$', '[\1]'), $$' '$$, $$', '$$)::VARCHAR[]) AS part FROM cells WHERE trim(cell) <> ''
{% else %}
    SELECT row_no, {{ "unnest(string_split(cell, %s))" % separator | literal if separator else "cell" }} AS part FROM cells
{% endif %}
)
SELECT row_no, {{ trimmed("part") if trims else "part" }} AS item FROM parts WHERE item <> ''
