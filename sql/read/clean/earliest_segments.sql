-- The facts, with each segment taken from the basket's earliest lines.
SELECT facts.* {{ dialect.but }} (segment, other_segment), earliest.segment, earliest.other_segment
FROM {{ facts }} AS facts
JOIN (
{% with lines = "(SELECT * FROM (SELECT *, rank() OVER (PARTITION BY basket_id ORDER BY %s NULLS LAST) AS place FROM %s) WHERE place = 1)" % (clock, lines) %}
{% include "read/clean/facts.sql" %}
{% endwith %}

) AS earliest ON earliest.basket_id = facts.basket_id
