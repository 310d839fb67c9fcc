{% set columns = (["item_ids"] + carried) | join(", ") %}
-- One row per basket with {{ shortest }} of the items or more: their ids.
-- The largest come first. Long itemsets live in them, and then fill a few words in place of a bit here and there.
WITH recoded AS (
    SELECT *, list_transform(codes, lambda code: id_of_code[code]) AS ids FROM {{ baskets }} CROSS JOIN {{ lookup }}
)
SELECT {{ columns }}
FROM (SELECT {{ "list_filter(ids, lambda id: id IS NOT NULL)" if drops_items else "ids" }} AS {{ columns }} FROM recoded {{ computed_once }})
WHERE len(item_ids) >= {{ shortest }}
{{ dialect.largest_first.format("len(item_ids)") if is_sorted }}
