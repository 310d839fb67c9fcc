-- One row per basket and companion of its items that it lacks. What was bought together comes before what fills a list.
WITH held AS (
    SELECT DISTINCT basket_no, item_key FROM {{ held }}
), offers AS (
    SELECT basket_no, pair.*,
           row_number() OVER (PARTITION BY basket_no ORDER BY basis <> 'together' ASC, basis <> 'category' ASC, rank ASC, confidence DESC, companion_key ASC, pair.item_key ASC) AS place
    FROM held JOIN {{ companions }} AS pair USING (item_key)
    ANTI JOIN (SELECT basket_no, item_key AS companion_key FROM held) USING (basket_no, companion_key)
)
SELECT * FROM (
    SELECT basket_no, row_number() OVER (PARTITION BY basket_no ORDER BY place ASC) AS rank, companion_key AS item_key, companion AS item,
           offer.item AS antecedent, [offer.item] AS labels, confidence, lift, support_count, basis
    FROM (FROM offers QUALIFY place = min(place) OVER (PARTITION BY basket_no, companion_key)) AS offer
)
{{ "WHERE rank <= %d" % limit if limit }}
