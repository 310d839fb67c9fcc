-- One row: the segment with the most itemsets so far.
SELECT segment, count(*) AS itemsets
FROM ({% for table in tables %}{{ " UNION ALL " if not loop.first }}SELECT item_id FROM {{ table }}{% endfor %})
JOIN (SELECT item_id, segment_id FROM {{ items }}) USING (item_id)
JOIN {{ segments }} USING (segment_id)
GROUP BY segment
ORDER BY itemsets DESC, segment
LIMIT 1
