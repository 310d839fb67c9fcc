{% from "db/macros.sql" import union %}
-- One row per distinct row of any of the tables.
SELECT DISTINCT * FROM {{ union(tables) }}
