-- One row per basket and companion of its items that it lacks. What was bought together comes before what fills a list.
WITH held AS (
    SELECT DISTINCT basket_no, item_key FROM {{ held }}
), offers AS (
    SELECT basket_no, pair.*,
           row_number() OVER (PARTITION BY basket_no ORDER BY basis <> 'together' ASC, basis <> 'category' ASC, rank ASC, confidence DESC, companion_key ASC, pair.item_key ASC) AS place
    FROM held JOIN {{ companions }} AS pair USING (item_key)
{% if are_attributes %}
    -- A record has one value of each attribute.
    ANTI JOIN held AS own ON own.basket_no = held.basket_no AND split_part(own.item_key, '=', 1) = split_part(companion_key, '=', 1)
{% else %}
    ANTI JOIN held AS own ON own.basket_no = held.basket_no AND own.item_key = companion_key
{% endif %}
)
SELECT * FROM (
    SELECT basket_no, row_number() OVER (PARTITION BY basket_no ORDER BY place ASC) AS rank, companion_key AS item_key, companion AS item,
           if(basis = 'best_sellers', NULL, offer.item) AS antecedent, if(basis = 'best_sellers', NULL, [offer.item]) AS labels, confidence, lift, support_count, basis
    FROM (FROM offers QUALIFY place = min(place) OVER (PARTITION BY basket_no, companion_key)) AS offer
)
{{ "WHERE rank <= %d" % limit if limit }}
