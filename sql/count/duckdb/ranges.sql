-- One row per range of first items whose pairs have about {{ slots }} slots: its first slot.
SELECT min(start) AS first_slot
FROM (SELECT min(first_slot) AS start FROM {{ pairs }} GROUP BY prefix_id)
GROUP BY start // {{ slots }}
ORDER BY first_slot
