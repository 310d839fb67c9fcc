{% set planes = range(digits if digits is defined else 0) %}
-- One row per pair and word: the lines joined to their own baskets, with one bit for each basket that holds the pair.
WITH first_lines AS (
    -- One number stands for the word, the first item and, once it is added, the second.
    SELECT * EXCLUDE (place), 1::HUGEINT << (place % {{ word_bits }}) AS bit,
           (place // {{ word_bits }} * {{ item_count }} + first_id::{{ word_key_type }}) * {{ item_count }} AS first_key
    FROM {{ places }}
    {{ computed_once }}
), words AS (
    SELECT first_key + second_id AS key, bit_or(bit) AS word
{% for digit in planes %}
         , bit_or(bit & (-((amount >> {{ digit }}) & 1))::HUGEINT) AS plane{{ digit }}
{% endfor %}
    FROM (
        SELECT a.*, unnest(b.item_ids) AS second_id{{ ", unnest(b.amounts) AS amount" if planes }}
        FROM first_lines AS a
        JOIN {{ baskets }} AS b ON b.basket_no = a.basket_no
    )
{% if sieve %}
    JOIN {{ sieve }} ON cell = first_cell + second_id{{ " % width" if not are_exact }}
{% endif %}
    WHERE second_id {{ "BETWEEN least_id AND last_id" if are_exact else "> first_id" }}
    GROUP BY key
)
SELECT (key % {{ item_count ** 2 }})::{{ key_type }} AS pair, (key // {{ item_count ** 2 }})::INTEGER AS word_no, * EXCLUDE (key)
FROM words
