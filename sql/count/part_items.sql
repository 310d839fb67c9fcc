-- One row per item, and one per part and segment. A part's code and id follow those of the items.
SELECT code, segment_id, item_id FROM {{ items }}
UNION ALL
SELECT {{ last_code + 1 }} + part::INTEGER, segment_id, {{ items.rows }} + part::INTEGER
FROM range({{ part_count }}) AS parts (part) CROSS JOIN (SELECT DISTINCT segment_id FROM {{ items }})
