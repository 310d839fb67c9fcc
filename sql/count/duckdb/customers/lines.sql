-- One row per first item and place of a customer who has several. `is_split` says that those lie in more than one word.
SELECT first_id, customer_no, unnest(range(low, high + 1)) AS place, high, low // {{ word_bits }} < high // {{ word_bits }} AS is_split
FROM (
    SELECT first_id, customer_no, min(place) AS low, max(place) AS high
    FROM {{ places }} JOIN (SELECT basket_no, customer_no FROM {{ baskets }}) USING (basket_no)
    GROUP BY first_id, customer_no
    HAVING low < high
)
