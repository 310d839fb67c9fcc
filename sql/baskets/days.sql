-- One row: the days of the first and the last basket, the last up to a given day, and the baskets after that day.
SELECT min(day), max(day), max(day) FILTER (WHERE day <= '{{ end }}'), count(*) FILTER (WHERE day > '{{ end }}')
FROM (SELECT time::DATE AS day FROM {{ facts }})
