-- One row per pair and shared block that has any of its baskets: the words that its two items have in common.
SELECT * FROM (
    SELECT itemset_id AS pair, a.block
{% for n in range(block_words) %}
         , a.w{{ n }} & b.w{{ n }} AS w{{ n }}
{% endfor %}
    FROM {{ wanted }}
    JOIN {{ item_bitmaps }} AS a ON a.pair = prefix_id
    JOIN {{ item_bitmaps }} AS b ON b.block * {{ item_count }} + b.pair = a.block * {{ item_count }} + item_id
    {{ computed_once }}
)
WHERE ({% for n in range(block_words) %}{{ " | " if n }}w{{ n }}{% endfor %}) <> 0
