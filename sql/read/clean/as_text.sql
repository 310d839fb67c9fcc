{% from "read/text_macros.sql" import as_text %}
SELECT {% for name, kind in types.items() %}{{ ", " if not loop.first }}{{ as_text(name, kind) }} AS {{ name }}{% endfor %} FROM {{ rows }}
