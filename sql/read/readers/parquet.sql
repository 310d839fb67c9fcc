{# By name, a column gets a type that holds every file's values. Otherwise it would get the first file's. #}
{% set read = "read_parquet(%s, union_by_name = true" % files %}
-- One row per row of the files, with the columns that only their folders' names give.
{% if added and not adds_all %}
SELECT * EXCLUDE (__file)
FROM {{ read }}, hive_partitioning = false, filename = '__file')
JOIN (SELECT DISTINCT __file, {{ added | map("identifier") | join(", ") }} FROM {{ read }}, hive_partitioning = true, filename = '__file')) USING (__file)
{% else %}
SELECT * FROM {{ read }}, hive_partitioning = {{ "true" if added else "false" }})
{% endif %}
