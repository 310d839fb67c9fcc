-- One row per side of the page's rules, numbered by segment and then as `rules` sorts their text.
SELECT itemset_id, segment_id, fingerprint, support_count, labels, marks,
       row_number() OVER (ORDER BY segment_place, items, itemset_id) - 1 AS place
FROM (
    SELECT member.itemset_id, list_sort(list(item), 'ASC') AS labels, list(single.fingerprint) AS marks
    FROM {{ members }} AS member
    JOIN {{ items }} USING (item_id)
    LEFT JOIN {{ itemsets }} AS single ON single.itemset_id = member.item_id
    WHERE member.itemset_id IN (SELECT unnest([antecedent_id, consequent_id]) FROM {{ rules }})
    GROUP BY member.itemset_id
)
JOIN {{ itemsets }} USING (itemset_id)
JOIN (SELECT unnest(ids) AS segment_id, generate_subscripts(ids, 1) AS segment_place FROM (SELECT '{{ segment_ids }}'::INTEGER[] AS ids)) USING (segment_id)
