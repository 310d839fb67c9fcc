-- One row per segment: its baskets, and those with both sides, with the antecedent and with the consequent.
SELECT segment, basket_count{% for bits in chosen %}, coalesce(max(support_count) FILTER (itemset_id = {{ bits }}), 0){% endfor %}

FROM (SELECT segment_id, count(*) AS basket_count FROM {{ baskets }} GROUP BY segment_id)
JOIN {{ names }} USING (segment_id)
LEFT JOIN {{ counts }} ON part = segment_id
GROUP BY segment, basket_count
