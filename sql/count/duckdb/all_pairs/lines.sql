-- One row per line of a range of first items, with its basket. Sorted, a first item's pairs stay in the cache together.
SELECT * FROM (SELECT unnest(item_ids) AS first_id, item_ids, weight FROM {{ baskets }}) WHERE first_id < {{ end }}
{{ "ORDER BY first_id" if not in_array }}
