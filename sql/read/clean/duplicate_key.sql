{% from "read/text_macros.sql" import matched %}
-- The first key that the catalog has more than once.
SELECT min(key), count(*) FROM {{ products }} GROUP BY {{ matched("key", tidies, folds_codes) }} HAVING count(*) > 1 ORDER BY ALL LIMIT 1
