-- One row for each of the commonest items.
SELECT label, support_count FROM {{ items }} JOIN {{ item_counts }} ON code = id ORDER BY support_count DESC, label LIMIT {{ most }}
