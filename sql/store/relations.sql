-- One row per table or view in the schema.
SELECT lower(name)
FROM (
    SELECT database_name, schema_name, table_name AS name FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name FROM duckdb_views()
)
WHERE database_name = {{ database | literal }} AND lower(schema_name) = lower({{ schema | literal }})
