-- One row per distinct set of columns: a file with rows that has it, and the name and type of each column and inner field.
SELECT min(file_name), columns
FROM (SELECT file_name, list_sort(list([name, duckdb_type])) AS columns FROM parquet_schema({{ files }})
      WHERE duckdb_type IS NOT NULL AND file_name IN (SELECT file_name FROM parquet_file_metadata({{ files }}) WHERE num_rows > 0)
      GROUP BY file_name)
GROUP BY columns
ORDER BY ALL
