{% from "read/text_macros.sql" import list_of, trimmed %}
-- One row per row of a file of baskets: its named cells, and the others as a list.
SELECT
{% for name in head.columns %}
    {{ "cells[%d]" % loop.index if name in exact else trimmed("nullif(cells[%d], '')" % loop.index) }} AS {{ name | identifier }},
{% endfor %}
    cells[{{ head.columns | length + 1 }}:] AS {{ rest | identifier }}
FROM {{ rows }}
{% if head.has_header %}
WHERE cells <> {{ list_of(head.columns) }}
{% endif %}
