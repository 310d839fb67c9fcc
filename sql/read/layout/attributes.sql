{% from "read/text_macros.sql" import as_text, list_of %}
-- One row per cell, as column=value. Numbers are cut into ranges of about as many rows, named by their ends.
-- Equal numbers stay together, in the range that their middle row falls in. A column with edges is cut at those.
WITH cells AS (
    SELECT * FROM {{ cells }}
    LEFT JOIN (
        SELECT *, CASE{% for cast, places in casts.items() %} WHEN place IN {{ places }} THEN ({{ cast }})::DOUBLE{% endfor %} END AS number FROM {{ values }}
    ) USING (place, cell)
), numbers AS (
    SELECT place, number, count(*) AS n FROM cells WHERE number IS NOT NULL AND is_basket AND place NOT IN {{ edges | list }} GROUP BY place, number
), binned AS (
    SELECT place, number,
           (2 * sum(n) OVER (PARTITION BY place ORDER BY number) - n) * {{ bins }} // (2 * sum(n) OVER (PARTITION BY place)) AS bin
    FROM numbers
    QUALIFY count(*) OVER (PARTITION BY place) > {{ bins }}
), ranges AS (
    SELECT place, number, min(number) OVER bin AS low, max(number) OVER bin AS high
    FROM binned
    WINDOW bin AS (PARTITION BY place, bin)
), labels AS (
    SELECT place, number, concat({{ as_text("low", "DOUBLE") }}, CASE WHEN high > low THEN '..' || {{ as_text("high", "DOUBLE") }} END) AS label
    FROM ranges
)
SELECT row_no, {{ list_of(names) }}[place] || '=' || coalesce(
{% for place, cuts in edges.items() %}
    CASE WHEN place = {{ place }} THEN {{ list_of(labels[place]) }}[1{% for cut in cuts %} + (number >= {{ cut | literal }})::INTEGER{% endfor %}] END,
{% endfor %}
    label, cell) AS item
FROM cells LEFT JOIN labels USING (place, number)
