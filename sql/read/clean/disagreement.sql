{% set disagreeing = "FROM %s WHERE %s <> other_%s" % (facts, fact, fact) %}
-- The first basket whose lines disagree, and how many there are.
SELECT basket_id::STRING, {{ fact }}, other_{{ fact }}, (SELECT count(*) {{ disagreeing }})
{{ disagreeing }}
ORDER BY basket_id LIMIT 1
