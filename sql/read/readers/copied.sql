-- One row per row that PostgreSQL sent. Arrays come as JSON.
SELECT {% for name, kind in types.items() %}{{ ", " if not loop.first }}{{ "from_json(%s, '[\"VARCHAR\"]') AS " % name if kind.endswith("]") }}{{ name }}{% endfor %}

FROM read_csv(
    {{ file }}, auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', new_line = '\n',
    allow_quoted_nulls = false, hive_partitioning = false,
    columns = { {% for name, kind in types.items() %}{{ name }}: '{{ "VARCHAR" if kind.endswith("]") else kind }}'{{ ", " if not loop.last }}{% endfor %} }
)
