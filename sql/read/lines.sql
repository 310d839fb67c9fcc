{% from "read/text_macros.sql" import as_text, is_total, list_of %}
-- One row per line. The parts of a key are escaped and joined, and a key with a missing part is missing.
SELECT
{% if total_rows %}
    -- A spreadsheet's row of totals is no basket.
    CASE WHEN {{ "is_total" if total_rows == "marked" else "(item IS NULL OR item::VARCHAR LIKE '--%') AND " ~ is_total("key_0", false) }} THEN NULL ELSE
{% endif %}
{% for part, type_name in keys.items() %}
{% set part = "CASE WHEN %s BETWEEN '0' AND '9~' OR NOT list_contains(%s, %s) THEN %s END" % (part, list_of(marks), part, part) if marks and type_name == "VARCHAR" else part %}
    {{ "|| '|' || " if not loop.first -}}
{% if type_name in native_types %}{{ part }}
{% elif keys | length == 1 %}nullif({{ as_text(part, type_name, dialect) }}, '')
{% else %}replace(replace(nullif({{ as_text(part, type_name, dialect) }}, ''), chr(92), repeat(chr(92), 2)), '|', chr(92) || '|')
{% endif %}
{% endfor %}
    {{ "END " if total_rows }}AS basket_id,
    {{ "item" if item_type in native_types else as_text("item", item_type, dialect) }} AS item
{% for name, type_name in others.items() %}
  , {{ as_text(name, type_name, dialect) ~ " AS " if name.startswith(("customer", "segment", "category")) }}{{ name }}
{% endfor %}
FROM {{ rows }}
