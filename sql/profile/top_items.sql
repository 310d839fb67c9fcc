-- One row for each of the commonest items.
SELECT item::VARCHAR AS label, support_count
FROM {{ catalog }} JOIN {{ item_counts }} USING (code)
ORDER BY support_count DESC, label
LIMIT {{ most }}
