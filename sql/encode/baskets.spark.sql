-- One row per basket: the codes of its distinct items. Lines without a basket id share the row with a NULL id.
-- A list takes half the time of a set, but a placeholder id's would not fit in one task.
SELECT /*+ BROADCAST(dictionary) */ basket_id, count(*) AS line_count, count(*) - count(code) AS blank_lines,
       {{ "(collect_set" if has_huge_basket else "array_distinct(collect_list" }}(if(basket_id IS NULL, NULL, code))) AS codes
FROM {{ lines }} AS line
LEFT JOIN (SELECT item, code FROM {{ dictionary }} WHERE item::STRING <> '') AS dictionary USING (item)
GROUP BY basket_id
