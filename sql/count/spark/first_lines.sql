{% from "count/spark/macros.sql" import first_lines %}
-- One row per line, sorted so that the cells in use stay in the cache. Without the filter, Spark would drop the sort.
SELECT * FROM {{ first_lines(baskets, stretches, true) }} WHERE place >= 0
