-- One row per cell of a one-hot table that is not plainly empty, with the place of its column.
SELECT row_no, place::INTEGER AS place, cell
FROM (
    SELECT row_no
{% for name in columns %}
         , {{ "CASE WHEN nullif(%s::DOUBLE, 'nan') > 0 THEN '1' END" % name if name in numbers else "nullif(%s::VARCHAR, '0')" % name }} AS "{{ loop.index }}"
{% endfor %}
    FROM {{ rows }}
)
UNPIVOT (cell FOR place IN (COLUMNS(* EXCLUDE (row_no))))
