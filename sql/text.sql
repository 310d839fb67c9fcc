{# Spellings for the text in cells. #}

{# Tab, line feed, carriage return, space, no-break space, ideographic space, and the byte order mark of a joined file. #}
{% set spaces = [9, 10, 13, 32, 160, 12288, 65279] %}
{% set space = "chr(%s)" % spaces | join(") || chr(") %}

{# Few cells have space around them, and looking is cheaper than trimming. #}
{% macro trimmed(cell) -%}
CASE WHEN {{ cell }} >= '!' AND {{ cell }} < '~' AND unicode(right({{ cell }}, 1)) BETWEEN 33 AND 159 THEN {{ cell }}
     ELSE nullif(trim({{ cell }}, {{ space }}), '') END
{%- endmacro %}

{# What all spellings of an item have in common. Codes, with a digit and no space, may keep their case. #}
{% macro folded(spelling, folds_codes) -%}
CASE WHEN {{ "false" if folds_codes else "regexp_full_match(%s, '[^ ]*[0-9][^ ]*')" % spelling }} THEN {{ spelling }}
     ELSE replace(lower({{ spelling }}), 'ς', 'σ') END
{%- endmacro %}

{# A value as text, compared byte by byte whatever its collation. A frame with gaps has 1001.0 for 1001, and NaN. #}
{% macro as_text(value, type_name, words=w) -%}
{% if type_name in ("DOUBLE", "FLOAT") %}regexp_replace(nullif({{ value }}, 'nan')::STRING, '[.]0$', '')
{%- else %}{{ value }}::STRING {{ words.bytewise }}{% endif %}
{%- endmacro %}

{% macro list_of(texts) %}[{{ texts | map("literal") | join(", ") }}]{% endmacro %}

{# The marks for a value that is not known, in lower case. #}
{% set missing = "'na', 'n/a', 'nan', 'null', 'none', '?', '-', '.', '#n/a', '#div/0!', '#value!'" %}

{# An item's key as a catalog's key is matched with it. #}
{% macro matched(key, tidies, folds_codes) -%}
{{ folded("nfc_normalize(trim(%s::VARCHAR))" % key, folds_codes) if tidies else key ~ "::VARCHAR" }}
{%- endmacro %}
