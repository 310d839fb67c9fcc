-- One row: for each column of text, the type that all its cells have, if any. Only DOUBLE may respell a cell.
SELECT
{% for name in columns | map("identifier") %}
    CASE WHEN count({{ name }}) = 0 THEN NULL
         WHEN bool_and({{ name }} IS NOT DISTINCT FROM TRY_CAST({{ name }} AS BIGINT)::VARCHAR) THEN 'BIGINT'
         WHEN bool_and(regexp_full_match({{ name }}, '[-+]?((0|[1-9][0-9]{0,14})(\.[0-9]*)?|\.[0-9]+)')) THEN 'DOUBLE'
         WHEN bool_and({{ name }} IS NOT DISTINCT FROM TRY_CAST({{ name }} AS DATE)::VARCHAR) THEN 'DATE'
         WHEN bool_and({{ name }} IS NOT DISTINCT FROM TRY_CAST({{ name }} AS TIMESTAMP)::VARCHAR) THEN 'TIMESTAMP'
    END{{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }}
