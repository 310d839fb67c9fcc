-- One row per line of the files.
SELECT *
FROM read_json(
    {{ files }}, format = {{ form | literal }}, records = {{ are_objects }}, maximum_object_size = {{ most_bytes }},
    hive_partitioning = false,
    columns = { {% for name, kind in columns.items() %}{{ name | literal }}: {{ kind | literal }}{{ ", " if not loop.last }}{% endfor %} }
)
