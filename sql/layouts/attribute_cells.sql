{% from "text.sql" import as_text %}
-- One row per cell that is not empty: the place of its column, its text and, if it is one, its number.
SELECT *
FROM (
    SELECT row_no, unnest(range(1, {{ types | length + 1 }})) AS place,
           unnest([{% for name, kind in types.items() %}{{ ", " if not loop.first }}{{ as_text(name, kind) }}{% endfor %}]) AS cell,
           unnest([{% for name in types %}{{ ", " if not loop.first }}{{ numbers.get(name, "NULL") }}{% endfor %}]::DOUBLE[]) AS number
    FROM {{ rows }}
)
WHERE cell <> ''
