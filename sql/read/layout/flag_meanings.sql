{% from "read/text_macros.sql" import evened, missing, no, space %}
-- One row per distinct cell: whether it says that the item is in the basket. NULL where it is no flag.
SELECT cell,
       CASE WHEN flag IN ('true', 't', 'yes', 'y', 'x', '✓', '✔', 'wahr', 'ja', '是') THEN true
            WHEN flag IN ('', {{ no }}, {{ missing }}) THEN false
            WHEN regexp_full_match(flag, '[-+]?(\d+([.,]\d+)*[.,]?|[.,]\d+)') THEN regexp_matches(flag, '^[^-]*[1-9]') AND flag NOT LIKE '-%'
            WHEN regexp_full_match(flag, '-?([\d.]+e[-+]\d+|inf)') THEN TRY_CAST(flag AS DOUBLE) > 0
       END AS is_present
FROM (SELECT DISTINCT cell, lower(trim({{ evened("cell") }}, {{ space }})) AS flag FROM (SELECT DISTINCT cell FROM {{ cells }}))
