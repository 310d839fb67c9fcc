-- One row per first item that gets bitmaps: how many words its rows have.
SELECT prefix_id::{{ id_type }} AS first_id, (count(*) * {{ block_words }})::INTEGER AS width
FROM {{ pairs }} GROUP BY prefix_id HAVING count(*) - count(twin_id) >= {{ fewest }}
