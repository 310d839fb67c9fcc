-- One row per listed itemset of {{ size }} items, as a level has it.
SELECT {{ "listed.item_ids[1]" if size == 2 else "prefix.itemset_id" }} AS prefix_id, listed.item_ids[{{ size }}] AS item_id, listed.support_count, listed.item_ids
FROM {{ counts }} AS listed
{% if size > 2 %}
JOIN {{ shorter }} AS prefix ON prefix.item_ids = listed.item_ids[:{{ size - 1 }}]
{% endif %}
WHERE len(listed.item_ids) = {{ size }}
ORDER BY 1, 2
