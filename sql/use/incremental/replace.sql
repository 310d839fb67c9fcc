-- Puts new lines in the place of those from a day on, and of those without a time.
{% if unsold %}
INSERT INTO {{ lines }} BY NAME FROM {{ unsold }};
{% endif %}
{% if dropped %}
DELETE FROM {{ dropped }} WHERE first_time >= '{{ day }}';
{% endif %}
DELETE FROM {{ lines }} WHERE {{ time }} >= '{{ day }}' OR {{ time }} IS NULL;
INSERT INTO {{ lines }} BY NAME SELECT line.* FROM {{ rows }} AS line
{% if dropped %}
ANTI JOIN {{ dropped }} AS dropped ON dropped.basket_id = line.basket_id::VARCHAR
{% endif %}
