-- One row: every key of the files, with the type of its values.
SELECT json_group_structure(json) FROM read_json_objects({{ files }}, format = {{ form | literal }}, hive_partitioning = false)
