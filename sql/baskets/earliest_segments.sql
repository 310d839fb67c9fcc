-- The facts, with each segment taken from the basket's earliest lines.
SELECT facts.* REPLACE (first.segment AS segment, first.other_segment AS other_segment)
FROM {{ facts }} AS facts
JOIN (
{% with lines = "(SELECT * FROM %s QUALIFY rank() OVER (PARTITION BY basket_id ORDER BY %s) = 1)" % (lines, clock) %}
{% include "baskets/facts.sql" %}
{% endwith %}

) AS first USING (basket_id)
