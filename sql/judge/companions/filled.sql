-- One row per item and companion. A short list is filled from the item's category, and then from all items.
-- An item that is in most baskets, such as a bag, is the last to fill one.
WITH found AS (
{% if together %}
    SELECT * FROM {{ together }}
{% else %}
    SELECT 0 AS code, 0 AS other_code, 0::BIGINT AS together, 0::DOUBLE AS score WHERE false
{% endif %}
), short AS (
    SELECT code, category FROM {{ items }} ANTI JOIN (SELECT code FROM found GROUP BY code HAVING count(*) >= {{ most }}) USING (code)
), fillers AS (
    SELECT code AS other_code, category, 2 * support_count > {{ basket_count }} AS is_everywhere, place FROM {{ items }}
), candidates AS (
    SELECT code, other_code, together, score, 1 AS stage FROM found
    UNION ALL
    SELECT code, other_code, NULL, NULL, 2
    FROM short JOIN (FROM fillers QUALIFY row_number() OVER (PARTITION BY category ORDER BY is_everywhere, place) <= {{ most + 1 }}) USING (category)
    UNION ALL
    SELECT code, other_code, NULL, NULL, 3 FROM short CROSS JOIN (FROM fillers ORDER BY is_everywhere, place LIMIT {{ most + 1 }})
)
SELECT code, other_code, together, ['together', 'category', 'best_sellers'][stage] AS basis,
       (row_number() OVER (PARTITION BY code ORDER BY stage > 1 AND is_everywhere, stage, score DESC, place))::INTEGER AS rank
FROM (SELECT code, other_code, max(together) AS together, max(score) AS score, min(stage) AS stage FROM candidates WHERE other_code <> code GROUP BY ALL)
JOIN fillers USING (other_code)
QUALIFY rank <= {{ most }}
