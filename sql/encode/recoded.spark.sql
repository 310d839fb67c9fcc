-- One row per basket with {{ shortest }} of the items or more: their ids, in order. The largest of each partition come first.
SELECT explode(filter(array(sort_array(array_compact(transform(codes, code -> id_of_code[code - 1])))), ids -> size(ids) >= {{ shortest }})) AS {{ (["item_ids"] + carried) | join(", ") }}
FROM (SELECT *, (SELECT id_of_code FROM {{ lookup }}) AS id_of_code FROM {{ baskets }})
{{ dialect.largest_first.format("size(item_ids)") }}
