-- The first basket whose lines disagree, and how many there are.
SELECT basket_id::STRING, {{ fact }}, other_{{ fact }}, count(*) OVER ()
FROM {{ facts }} WHERE {{ fact }} <> other_{{ fact }}
ORDER BY basket_id LIMIT 1
