-- One row: each column of the page's rules as a list of whole numbers. A missing count is -1.
-- Any other number is its first digits, five or all before the point, and a power of ten, which is 1 where it is missing.
-- Adjusted lift is given as a multiple of lift, which is then exactly 1 where basket size changes nothing.
SELECT list(COLUMNS(* EXCLUDE (place)) ORDER BY place)
FROM (
    SELECT place, left_place AS "left", right_place AS "right", support_count AS count, is_essential::INTEGER + 2 * is_redundant::INTEGER AS flags
{% for name in wholes %}
         , coalesce({{ name }}::BIGINT, -1) AS {{ name }}
{% endfor %}
{% for name in decimals %}
{% set value = "adjusted_lift / lift" if name == "adjusted_lift" else name %}
{% set most = 6 if name == "adjusted_lift" else 5 %}
         , CASE WHEN {{ value }} IS NULL THEN 1 WHEN abs({{ value }}) < 1e-300 THEN 0
                ELSE least(floor(log10(abs({{ value }}))) - {{ most - 1 }}, 0) END::INTEGER AS {{ name }}_power
         , coalesce(least(greatest(round({{ value }} / pow(10, {{ name }}_power)), -4e18), 4e18) * ({{ value }} IS NOT NULL)::INTEGER, 0)::BIGINT AS {{ name }}_digits
{% endfor %}
    FROM {{ rules }}
)
