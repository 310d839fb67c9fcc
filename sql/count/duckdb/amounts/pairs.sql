-- The pairs, and each first item with itself. The digits of a pair are those of its second item's amounts.
SELECT * FROM {{ pairs }} UNION ALL SELECT DISTINCT prefix_id, prefix_id FROM {{ pairs }}
