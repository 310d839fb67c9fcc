{% from "read/text_macros.sql" import trimmed %}
{# What is between the brackets, without NumPy's wrappers. NumPy puts only spaces between numbers. #}
{% set inside = "regexp_replace(regexp_extract(trim(cell), %s, 1), 'np\\.\\w+\\((.*?)\\)', '\\1', 'g')" % (is_list | literal) %}
-- One row per item of a basket: its cells, split where they are lists written as text.
-- An entry of such a list is in quotes, or runs to the next comma, so an apostrophe in it is part of the name.
WITH parts AS (
    SELECT row_no, unnest(CASE WHEN cell[-1] IN (']', '}', ')', ' ') AND regexp_matches(trim(cell), {{ is_list | literal }}) THEN list_transform(
        flatten(list_transform([{{ inside }}], lambda inside: regexp_extract_all(
            if(regexp_full_match(inside, '[\d\s.-]*'), regexp_replace(inside, '\s+', ',', 'g'), inside),
            $$"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:nan|None)\b|[^,\s][^,]*$$))),
        lambda entry: CASE WHEN entry LIKE '"%"' AND json_valid(entry) THEN entry ->> '$'
                           WHEN entry LIKE '"%"' OR entry LIKE $$'%'$$ THEN regexp_replace(entry[2:-2], '\\(.)', '\1', 'g')
                           WHEN trim(entry) NOT IN ('NULL', 'null', 'None', 'nan', 'NA') THEN trim(entry) END)
        ELSE {{ "string_split(cell, %s)" % separator | literal if separator else "[cell]" }} END) AS part
    FROM {{ cells }}
)
SELECT row_no, {{ trimmed("part") if trims else "part" }} AS item FROM parts WHERE item <> ''
