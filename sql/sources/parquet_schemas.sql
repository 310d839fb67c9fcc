-- One row per distinct set of columns: a file that has it, and the name and type of each column and inner field.
SELECT min(file_name), columns
FROM (SELECT file_name, list_sort(list([name, duckdb_type])) AS columns FROM parquet_schema({{ files }}) WHERE duckdb_type IS NOT NULL GROUP BY file_name)
GROUP BY columns
ORDER BY ALL
