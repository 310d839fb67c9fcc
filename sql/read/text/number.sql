{% set digits = "cell" if decimal == "." else "replace(replace(cell, '.', ''), ',', '.')" %}
coalesce(nullif(TRY_CAST({{ digits }} AS DOUBLE), 'nan'), TRY_CAST(regexp_extract(regexp_replace({{ digits }}, '^#.*|[^-+0-9.eE]', '', 'g'), '[0-9.]+([eE][-+]\d+)?') AS DOUBLE)
    * CASE WHEN regexp_matches(cell, '^[^0-9]*[-−(]|-$') THEN -1 ELSE 1 END)
