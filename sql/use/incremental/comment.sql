-- One row if the table is there: its comment.
SELECT comment FROM duckdb_tables()
WHERE database_name = {{ database | literal }} AND lower(schema_name) = lower({{ schema | literal }}) AND lower(table_name) = lower({{ name | literal }})
