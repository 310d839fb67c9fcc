-- One row per frequent pair: the bits of its words.
SELECT pair, sum(bit_count(word)) AS total FROM {{ words }} GROUP BY pair HAVING total >= {{ min_count }}
