-- One row per table or view, in the order in which DuckDB would look for a name.
SELECT database_name, schema_name, name, is_table,
       CASE WHEN database_name = 'temp' THEN 0
            WHEN database_name <> {{ database | literal }} THEN 3
            WHEN schema_name = current_schema() THEN 1
            ELSE 2 END AS rank
FROM (
    SELECT database_name, schema_name, table_name AS name, true AS is_table FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, false FROM duckdb_views() WHERE NOT internal
)
{% if not all %}
WHERE database_name = {{ database | literal }}
{% endif %}
ORDER BY rank ASC, schema_name ASC, name ASC
