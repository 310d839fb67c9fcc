{# Spellings for the text in cells. #}

{# NUL, tab, line feed, carriage return, space, no-break space, ideographic space, and the byte order mark of a joined file. #}
{% set spaces = [0, 9, 10, 13, 32, 160, 12288, 65279] %}
{% set space = "chr(%s)" % spaces | join(") || chr(") %}

{# Few cells have space around them, and looking is cheaper than trimming. #}
{% macro trimmed(cell) -%}
CASE WHEN {{ cell }} >= '!' AND {{ cell }} < '~' AND unicode(right({{ cell }}, 1)) BETWEEN 33 AND 159 THEN {{ cell }}
     ELSE nullif(trim({{ cell }}, {{ space }}), '') END
{%- endmacro %}

{# Text with full-width letters and digits as plain ones, without invisible marks, and with single plain spaces. #}
{% macro evened(spelling) -%}
CASE WHEN regexp_full_match({{ spelling }}, '[!-~]+( [!-~]+)*') THEN {{ spelling }}
     ELSE trim(regexp_replace(regexp_replace(translate({{ spelling }}, {{ full_width | literal }}, {{ half_width | literal }}), '[\x{ad}\x{200b}\x{200e}\x{200f}\x{2060}\x{feff}]', '', 'g'), '[\s\p{Z}]+', ' ', 'g')) END
{%- endmacro %}

{# What all spellings of an item have in common: a name may end in a full stop. Codes, with a digit and no space, may keep their case. #}
{% macro folded(spelling, folds_codes) -%}
list_transform([{{ evened(spelling) }}], lambda even:
    CASE WHEN {{ "false" if folds_codes else "regexp_full_match(even, '[^ ]*[0-9][^ ]*')" }} THEN even ELSE regexp_replace(replace(lower(even), 'ς', 'σ'), '(\pL)[.]$', '\1') END)[1]
{%- endmacro %}

{# A value as text, compared byte by byte whatever its collation. A frame with gaps has 1001.0 for 1001, and NaN. #}
{% macro as_text(value, type_name, engine=dialect) -%}
{% if type_name in ("DOUBLE", "FLOAT") %}{{ engine.float_as_text.format(value) }}
{%- elif type_name == "JSON" %}({{ value }} ->> '$')
{%- else %}{{ value }}::STRING {{ engine.bytewise }}{% endif %}
{%- endmacro %}

{% macro list_of(texts) %}[{{ texts | map("literal") | join(", ") }}]{% endmacro %}

{# The marks for a value that is not known, in lower case. #}
{% set missing = "'na', 'n/a', 'nan', 'null', 'none', '?', '-', '.', '#n/a', '#div/0!', '#value!'" %}

{# An item's key as a catalog's key is matched with it. #}
{% macro matched(key, tidies, folds_codes) -%}
{{ folded("nfc_normalize(trim(%s::VARCHAR))" % key, folds_codes) if tidies else key ~ "::VARCHAR" }}
{%- endmacro %}

{# An itemset's fingerprint is the XOR of those of its items. #}
{% macro fingerprint(key) %}(md5_number_lower({{ key }}) >> 1)::BIGINT{% endmacro %}

{# The label of a spreadsheet's row of totals or units. A pivot table's may be All. #}
{% macro is_total(cell, may_be_all) -%}
CASE WHEN unicode(right({{ cell }}::VARCHAR, 1)) BETWEEN 48 AND 57 THEN false
     ELSE regexp_full_match({{ cell }}::VARCHAR, '(?i)((sub)?totals?|.+ total|sum|average|summe|gesamt|合计|总计|-+{{ "|all" if may_be_all }}):?') END
{%- endmacro %}

{# The words of a flag that is off, in lower case. #}
{% set no = "'false', 'f', 'no', 'n', 'falsch', 'nein', '否'" %}
