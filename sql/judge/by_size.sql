-- One row per itemset and class of size: its baskets whose size is in the class, and those that are in it once shifted.
WITH classes (part, class, is_whole, is_shifted) AS (
    VALUES {% for whole, shifted in parts %}{{ ", " if not loop.first }}({{ loop.index0 }}, {{ whole }}, 1, {{ (whole == shifted) | int }}){{ ", (%d, %d, 0, 1)" % (loop.index0, shifted) if whole != shifted }}{% endfor %}

)
SELECT itemset_id, class, sum(support_count * is_whole)::BIGINT AS whole, sum(support_count * is_shifted)::BIGINT AS shifted
FROM (SELECT itemset_id, part, support_count FROM {{ counts }} UNION ALL SELECT -1 - segment_id, part, basket_count FROM {{ sizes }})
JOIN classes USING (part)
GROUP BY itemset_id, class
