-- One row per combination of an item and its categories: their codes, from the finest.
SELECT row.item, {{ categories | join(", ") }}, list(code ORDER BY level) AS codes
FROM (SELECT * EXCLUDE (members), unnest(members, recursive := true) FROM {{ rows }}) AS row
JOIN (SELECT code, level, key FROM {{ codes }}) USING (level, key)
GROUP BY ALL
