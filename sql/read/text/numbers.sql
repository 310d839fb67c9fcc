{% macro is_number(decimal, thousands) -%}
regexp_full_match(cell, '[-+−(]?[$€£¥]?[ \x{a0}]?-?((\d+|[1-9]\d{0,2}([{{ thousands }} ''’\x{a0}\x{202f}]\d{3})+)([{{ decimal }}]\d*)?|[{{ decimal }}]\d+)([eE][-+]\d+)?[ \x{a0}]?[$€£¥]?[-)]?|-?\d[{{ decimal }}]\d+[eE]\d+')
{%- endmacro %}
-- One row: whether all cells are plain whole numbers, whether any is spelled like a code, and examples of cells that
-- are no number with a decimal point, that are none with a decimal comma, and that hold each mark.
SELECT bool_and(cell IS NOT DISTINCT FROM TRY_CAST(cell AS BIGINT)::VARCHAR),
       bool_or(regexp_matches(cell, '^0\d|^\d{16}')),
       arg_min(cell, (is_comma, cell)) FILTER (NOT is_point),
       arg_min(cell, (is_point, cell)) FILTER (NOT is_comma),
       min(cell) FILTER (contains(cell, '.')),
       min(cell) FILTER (contains(cell, ','))
FROM (SELECT cell, {{ is_number(".", ",") }} AS is_point, {{ is_number(",", ".") }} AS is_comma FROM {{ cells }})
