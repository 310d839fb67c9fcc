{% from "db/macros.sql" import union %}
{% from "count/macros.sql" import is_kept %}
-- One row per pair that is frequent or of two top items: the bits of its words.
SELECT pair, sum(bit_count(word))::BIGINT AS total FROM {{ union(words) }} GROUP BY pair HAVING {{ is_kept(min_count, first_top_item, item_count) }}
