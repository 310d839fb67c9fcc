-- One row per row of the sheet. A cell with a date has a time of midnight, and one with a time has the day before the first.
COPY (
{% if merged %}
    WITH numbered AS MATERIALIZED (SELECT row_number() OVER () AS row_no, * FROM sheet)
{% endif %}
    SELECT regexp_replace(COLUMNS(*), '^(\d{4}-\d\d-\d\d) 00:00:00$|^1899-12-31 (\d\d:\d\d:\d\d)$', '\1\2')
{% if merged %}
    FROM (
        SELECT numbered.* EXCLUDE (row_no) REPLACE ({% for name in merged | map("identifier") %}{{ ", " if not loop.first }}coalesce(value_{{ loop.index }}, {{ name }}) AS {{ name }}{% endfor %})
        FROM numbered
{% for name, ranges in merged.items() %}
        LEFT JOIN (
            SELECT unnest(generate_series(rows[1], rows[2])) AS row_no, {{ name | identifier }} AS value_{{ loop.index }}
            FROM (SELECT unnest('{{ ranges }}'::BIGINT[][]) AS rows) JOIN numbered ON row_no = rows[1]
        ) USING (row_no)
{% endfor %}
        ORDER BY row_no
    )
{% else %}
    FROM sheet
{% endif %}
) TO {{ file | literal }} (FORMAT csv, HEADER false)
