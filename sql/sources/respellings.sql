-- One row per spelling of an item that is not its commonest. Codes, with a digit and no space, keep their case.
WITH spellings AS (
    SELECT item, nfc_normalize(item::VARCHAR) AS spelling, count(*) AS lines FROM {{ lines }} GROUP BY item
), names AS (
    SELECT item, spelling, sum(lines) OVER (PARTITION BY spelling) AS lines,
           CASE WHEN regexp_matches(spelling, '[0-9]') AND spelling NOT LIKE '% %' THEN spelling ELSE lower(spelling) END AS name
    FROM spellings
)
SELECT item, first(spelling) OVER (PARTITION BY name ORDER BY lines DESC, spelling) AS commonest
FROM names
QUALIFY commonest <> item::VARCHAR
