{% from "read/text_macros.sql" import folded %}
{% set typed = name | literal %}
-- One row per item that a name stands for: by its key, or else its label, or else another spelling, or else its name.
SELECT item_key, lines
FROM (
    SELECT *,
           CASE WHEN item_key = {{ typed }} THEN 1
                WHEN label = {{ typed }} THEN 2
{% if tidies %}
                WHEN {{ folded("item_key", folds_codes) }} = {{ folded("nfc_normalize(trim(%s))" % typed, folds_codes) }} THEN 3
{% endif %}
                WHEN name = {{ typed }} THEN 4 END AS closeness
    FROM {{ items }}
)
QUALIFY closeness = min(closeness) OVER ()
ORDER BY item_key
