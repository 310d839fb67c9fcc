{% from "read/text_macros.sql" import missing %}
-- One row per distinct number of a column that has edges, or enough of them to be cut into ranges.
-- In text, a number has a digit and no word. A few other cells do not keep a column from being numbers.
SELECT place, cell
FROM (
    SELECT place, cell,
           place IN {{ numeric }}{% if is_text %} OR regexp_full_match(cell, '[^\pL<>#]*\d([eE][-+]?\d+|[^\pL<>#]*)'){% endif %} AS is_numeric
    FROM (SELECT DISTINCT place, cell FROM {{ cells }} WHERE is_basket AND ({{ bins }} > 0 OR place IN {{ edges | list }}))
    WHERE lower(cell) NOT IN ({{ missing }})
)
WINDOW own AS (PARTITION BY place)
QUALIFY is_numeric AND avg(is_numeric::INTEGER) OVER own > 0.7 AND sum(is_numeric::INTEGER) OVER own > if(place IN {{ edges | list }}, 0, {{ bins }})
