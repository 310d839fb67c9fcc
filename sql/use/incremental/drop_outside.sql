{% set is_inside = window.condition %}
-- Deletes the whole of each basket that starts outside the window, and the lines outside it that have no basket.
{% if window.since %}
CREATE TABLE IF NOT EXISTS {{ dropped }} (basket_id VARCHAR, first_time TIMESTAMP);
INSERT INTO {{ dropped }} SELECT basket_id, min({{ time }}) FROM {{ lines }} WHERE {{ time }} < '{{ window.since }}' AND basket_id IS NOT NULL GROUP BY ALL;
{% endif %}
DELETE FROM {{ lines }} WHERE basket_id IS NULL AND ({{ is_inside(time) }}) IS NOT TRUE;
DELETE FROM {{ lines }} WHERE basket_id IN (
    SELECT basket_id FROM {{ lines }}
    WHERE basket_id IN (SELECT basket_id FROM {{ lines }} WHERE ({{ is_inside(time) }}) IS NOT TRUE)
    GROUP BY basket_id
    HAVING ({{ is_inside("min(%s)" % time) }}) IS NOT TRUE
)
