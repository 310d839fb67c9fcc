{% from "db/macros.sql" import union %}
-- One row per basket and recommendation: the best rule for each item that it lacks, and of those the first few.
SELECT basket_no, unnest(places) AS place, generate_subscripts(places, 1) AS rank
FROM (
    SELECT basket_no, min(place, {{ limit }}) AS places
    FROM (
        SELECT basket_no, offer, min(place) AS place
        FROM {{ union(matches) }} JOIN (SELECT node, offer, place FROM {{ rules }}) USING (node)
        GROUP BY basket_no, offer
    )
    JOIN {{ baskets }} USING (basket_no)
    WHERE NOT list_contains(held, offer)
    GROUP BY basket_no
)
