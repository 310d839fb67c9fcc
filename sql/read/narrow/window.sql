-- One row per line of a basket that starts in the window, or of no basket. The SQL suits any warehouse.
SELECT {{ aliases | join(", ") }}
FROM (
{{ lines }}
) selected
{% if has_crossing %}
-- The few baskets with lines inside and outside: 1 for those that stay, and 2 for the others. Without a match, ClickHouse gives 0.
LEFT JOIN (
    SELECT {% for key in keys %}part_{{ loop.index }}, {% endfor %}CASE WHEN {{ is_inside("min(moment)") }} THEN 1 ELSE 2 END AS verdict
    FROM (SELECT {% for key in keys %}{{ key }} AS part_{{ loop.index }}, {% endfor %}{{ time }} AS moment FROM (
{{ baskets }}
    ) selected WHERE {{ is_in_reach }}) timed
    GROUP BY {% for key in keys %}{{ ", " if not loop.first }}part_{{ loop.index }}{% endfor %}

    HAVING count(CASE WHEN {{ is_inside("moment") }} THEN 1 END) BETWEEN 1 AND count(*) - 1
) crossing ON {% for key in keys %}{{ " AND " if not loop.first }}{{ key }} = part_{{ loop.index }}{% endfor %}

{% endif %}
WHERE {{ is_in_reach }}
{% if has_crossing %}
  AND (verdict = 1 OR (coalesce(verdict, 0) = 0 AND {{ is_inside(time) }}))
{% endif %}
{% for key in keys if has_keyless %}
   OR {{ key }} IS NULL
{% endfor %}
