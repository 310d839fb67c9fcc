-- One row for all files, then one for each: every key with the type of its values, the number of records, and the keys
-- that have a whole number of 16 digits or more.
SELECT {{ "filename" if by_file else "NULL" }} AS file, json_group_structure(json), count(*),
       list_distinct(flatten(list(DISTINCT long_keys)))
FROM (
    SELECT *, CASE WHEN regexp_matches(json, '[:,\[]\s*-?\d{16}')
                   THEN list_transform(regexp_extract_all(json, '(?:"((?:[^"\\]|\\.)*)"\s*:|[,\[])\s*-?\d{16}', 1), lambda key: coalesce(key, '')) END AS long_keys
    FROM read_json_objects({{ files }}, format = {{ form | literal }}, maximum_object_size = {{ most_bytes }}, hive_partitioning = false, filename = true)
)
{% if by_file %}
GROUP BY ROLLUP (filename)
ORDER BY file NULLS FIRST
{% endif %}
