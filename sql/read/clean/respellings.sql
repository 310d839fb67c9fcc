{% from "read/text_macros.sql" import evened, folded, trimmed %}
-- One row per spelling of an item that is not its commonest.
WITH spellings AS (
    SELECT item, nfc_normalize({{ trimmed("item::VARCHAR") }}) AS spelling, lines
    FROM (SELECT {{ column }} AS item, count(*) AS lines FROM {{ lines }} GROUP BY ALL)
), names AS (
    SELECT item, spelling, sum(lines) OVER (PARTITION BY spelling) AS lines, {{ folded("spelling", folds_codes) }} AS name
    FROM spellings
)
SELECT item, coalesce(first(spelling) OVER (PARTITION BY name ORDER BY lines DESC, spelling <> {{ evened("spelling") }}, spelling), '') AS commonest
FROM names
QUALIFY commonest <> item::VARCHAR
