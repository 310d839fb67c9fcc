-- One row per first and last day of a basket, with the baskets and lines that have them. The SQL suits any warehouse.
SELECT first_day, last_day, has_untimed, is_keyless, count(*) AS basket_count, sum(its_lines) AS line_count
FROM (
    SELECT CAST(min(moment) AS DATE) AS first_day, CAST(max(moment) AS DATE) AS last_day, count(*) AS its_lines,
           CASE WHEN count(moment) < count(*) THEN 1 ELSE 0 END AS has_untimed,
           CASE WHEN {% for key in keys %}{{ " OR " if not loop.first }}part_{{ loop.index }} IS NULL{% endfor %} THEN 1 ELSE 0 END AS is_keyless
    FROM (SELECT {% for key in keys %}{{ key }} AS part_{{ loop.index }}, {% endfor %}{{ time }} AS moment FROM (
{{ baskets }}
    ) selected) timed
    GROUP BY {% for key in keys %}{{ ", " if not loop.first }}part_{{ loop.index }}{% endfor %}

) spans
GROUP BY first_day, last_day, has_untimed, is_keyless
