-- One row per basket that still has a pair, without the items whose pairs are counted.
SELECT * FROM (SELECT list_filter(item_ids, lambda id: id >= {{ start }}) AS item_ids, weight FROM {{ baskets }} {{ computed_once }}) WHERE len(item_ids) > 1
