-- One row per column of text: the type that all its cells have, if any, and whether that would merge two of them,
-- like 12.1 and 12.10. Only DOUBLE may respell a cell.
{% for name in columns %}
{{ "UNION ALL" if not loop.first }}
SELECT {{ name | literal }},
       CASE WHEN bool_and(cell IS NOT DISTINCT FROM TRY_CAST(cell AS BIGINT)::VARCHAR) THEN 'BIGINT'
            WHEN bool_and(regexp_full_match(cell, '[-+]?((0|[1-9][0-9]{0,14})(\.[0-9]*)?|\.[0-9]+)')) THEN 'DOUBLE'
            WHEN bool_and(cell IS NOT DISTINCT FROM TRY_CAST(cell AS DATE)::VARCHAR) THEN 'DATE'
            WHEN bool_and(cell IS NOT DISTINCT FROM TRY_CAST(cell AS TIMESTAMP)::VARCHAR) THEN 'TIMESTAMP'
       END AS kind,
       kind = 'DOUBLE' AND count(DISTINCT TRY_CAST(cell AS DOUBLE)) < count(*)
FROM (SELECT DISTINCT {{ name | identifier }} AS cell FROM {{ cells }} WHERE {{ name | identifier }} IS NOT NULL)
{% endfor %}
