{% from "db/macros.sql" import union %}
-- One row per itemset and word that has any of its baskets.
SELECT * FROM (
    SELECT itemset_id, first_id, block * {{ block_words }} + unnest({{ range(block_words) | list }}) AS word_no,
           unnest([{% for n in range(block_words) %}{{ ", " if n }}w{{ n }}{% endfor %}]) AS word
    FROM {{ union(shared) }}
    {{ computed_once }}
)
WHERE word <> 0
