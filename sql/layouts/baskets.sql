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
    -- R writes {a,b} and Spark [a, b], without quotes, so an apostrophe there is part of a name.
    SELECT row_no, unnest(CASE WHEN regexp_matches(inside, '^[^"]*$') AND NOT regexp_matches(inside, $$(^|,)\s*'$$)
                               THEN list_transform(string_split(inside, ','), lambda name: trim(name))
                               ELSE ('[' || regexp_replace(inside, $$'\s+'$$, $$', '$$, 'g') || ']')::VARCHAR[] END) AS part
    FROM (SELECT row_no, regexp_replace(trim(cell), {{ written_list | literal }}, '\1') AS inside FROM cells WHERE trim(cell) NOT IN ('', 'set()'))
{% else %}
    SELECT row_no, {{ "unnest(string_split(cell, %s))" % separator | literal if separator else "cell" }} AS part FROM cells
{% endif %}
)
SELECT row_no, {{ trimmed("part") if trims else "part" }} AS item FROM parts WHERE item <> ''
