{% from "read/text_macros.sql" import list_of %}
{# A time stays as the clock on the wall showed it. #}
try_strptime({{ "regexp_replace(cell, '(:\\d\\d(?:\\.\\d+)?)(Z| ?[+-]\\d\\d(:?\\d\\d)?| [A-Z]{3})$', '\\1')" if has_zones else "cell" }}, {{ list_of(formats) }})::TIMESTAMP
