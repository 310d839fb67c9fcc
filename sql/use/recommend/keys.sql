{% from "read/text_macros.sql" import matched %}
-- One row per item of a basket and item of the run that it stands for: itself or its range, and their categories.
WITH own AS (
    SELECT code, item::VARCHAR AS name FROM {{ own_items }}
), known AS (
    SELECT item_key, item AS label FROM {{ items }} UNION SELECT item_key, NULL FROM {{ ancestors }}
{% if are_attributes %}
), cells AS (
    SELECT *, TRY_CAST(replace(cell.number, ',', '.') AS DOUBLE) AS number
    FROM (SELECT code, regexp_extract(name, '^(.*)=(.*)$', ['name', 'number']) AS cell FROM own)
{% endif %}
), candidates AS (
{% for column in ("item_key", "label") %}
    {{ "UNION ALL " if not loop.first }}SELECT code, item_key, {{ loop.index }} AS closeness FROM own JOIN known ON {{ column }} = name
{% if tidies %}
    UNION ALL SELECT code, item_key, {{ loop.index + 2 }} FROM own JOIN known ON {{ matched(column, true, folds_codes) }} = {{ matched("name", true, folds_codes) }}
{% endif %}
{% endfor %}
{% if are_attributes %}
    UNION ALL
    SELECT code, item_key, 5
    FROM cells
    JOIN (SELECT item_key, regexp_extract(item_key, '^(.*)=(.+?)(?:\.\.(.+))?$', ['name', 'low', 'high']) AS range FROM known)
      ON range.name = cell.name
     AND number BETWEEN TRY_CAST(range.low AS DOUBLE) AND TRY_CAST(coalesce(nullif(range.high, ''), range.low) AS DOUBLE)
    UNION ALL
    SELECT code, item_key, 5
    FROM cells
    JOIN (SELECT item_key, regexp_extract(item_key, '^(.*)=(?:(\S+) (?:to |or more$))?(?:under (\S+))?$', ['name', 'low', 'high']) AS range FROM known)
      ON range.name = cell.name AND range.low || range.high <> ''
     AND (range.low = '' OR number >= TRY_CAST(range.low AS DOUBLE)) AND (range.high = '' OR number < TRY_CAST(range.high AS DOUBLE))
{% endif %}
), closest AS (
    SELECT code, item_key FROM candidates QUALIFY closeness = min(closeness) OVER (PARTITION BY code)
)
SELECT * FROM closest UNION SELECT code, ancestor_key FROM closest JOIN {{ ancestors }} USING (item_key)
