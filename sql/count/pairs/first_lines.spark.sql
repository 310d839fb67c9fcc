{% from "count/spark_macros.sql" import first_lines %}
-- One row per line, sorted so that the cells in use stay in the cache. Without the filter, Spark would drop the sort.
SELECT * FROM {{ first_lines(sieved, sieve_rows, true) }} WHERE place >= 0
