-- One row per itemset that is a rule's {{ columns | join(" or ") }}.
SELECT DISTINCT unnest([{{ columns | join(", ") }}]) AS itemset_id FROM {{ rules }}
