{% from "db/macros.sql" import packed %}
-- One row per first item, word and customer who has several of its baskets: the customer's bits in that word.
-- `is_split` says that the customer has bits in another word too.
WITH runs AS (
    SELECT first_id, customer_no, min(place) AS low, max(place) AS high
    FROM {{ places }} JOIN (SELECT basket_no, customer_no FROM {{ baskets }}) USING (basket_no)
    GROUP BY first_id, customer_no
    HAVING low < high
)
SELECT {{ packed("first_id", "word_no") }} AS key, customer_no, low // {{ word_bits }} < high // {{ word_bits }} AS is_split,
       {{ 2 ** word_bits - 1 }} >> ({{ word_bits - 1 }} - last_bit + first_bit) << first_bit AS mask
FROM (
    SELECT *, greatest(low - word_no * {{ word_bits }}, 0) AS first_bit, least(high - word_no * {{ word_bits }}, {{ word_bits - 1 }}) AS last_bit
    FROM (SELECT *, unnest(range(low // {{ word_bits }}, high // {{ word_bits }} + 1)) AS word_no FROM runs)
)
