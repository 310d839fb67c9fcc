{% from "text.sql" import matched %}
-- One row per item of the baskets and item of the rules that it stands for: itself, its categories, or its range.
WITH own AS (
    SELECT code, item::VARCHAR AS item_key FROM {{ catalog }}
), known AS (
    SELECT item_key, item_id, fingerprint, offer
    FROM (SELECT DISTINCT item_key, item_id, fingerprint FROM {{ nodes }})
    FULL JOIN (SELECT DISTINCT item_key, offer FROM {{ rules }}) USING (item_key)
), keys AS (
    SELECT * FROM own
    UNION
    SELECT code, ancestor_key FROM own JOIN {{ ancestors }} AS member
      ON {{ matched("member.item_key", tidies, folds_codes) }} = {{ matched("own.item_key", tidies, folds_codes) }}
{% if has_ranges %}
    UNION
    SELECT code, known.item_key
    FROM (SELECT code, regexp_extract(item_key, '^(.*)=(.*)$', ['name', 'number']) AS cell FROM own)
    JOIN (SELECT item_key, regexp_extract(item_key, '^(.*)=(.+?)(?:\.\.(.+))?$', ['name', 'low', 'high']) AS range FROM known) AS known
      ON range.name = cell.name
     AND TRY_CAST(replace(cell.number, ',', '.') AS DOUBLE) BETWEEN TRY_CAST(range.low AS DOUBLE) AND TRY_CAST(coalesce(nullif(range.high, ''), range.low) AS DOUBLE)
{% endif %}
)
SELECT DISTINCT code, item_id, fingerprint, offer
FROM keys JOIN known ON {{ matched("known.item_key", tidies, folds_codes) }} = {{ matched("keys.item_key", tidies, folds_codes) }}
