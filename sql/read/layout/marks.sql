{% from "read/text_macros.sql" import list_of %}
-- One row per column and mark for a missing value that it holds, and whether a mark of letters stands among words.
SELECT place, cell, regexp_full_match(cell, '\pL+') AND has_words
FROM (
    SELECT *, bool_or(cell NOT IN {{ list_of(marks) }} AND NOT regexp_matches(cell, '\d')) OVER (PARTITION BY place) AS has_words
    FROM (SELECT DISTINCT place, cell FROM {{ cells }})
)
WHERE cell IN {{ list_of(marks) }}
ORDER BY ALL
