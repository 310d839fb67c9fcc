-- One row per row that was written out from Python.
SELECT unnest(chunk) AS cells
FROM read_json(
    {{ files }}, format = 'newline_delimited', records = false, columns = {chunk: 'VARCHAR[][]'},
    maximum_object_size = {{ [longest + 1024, 1048576] | max }}, hive_partitioning = false
)
