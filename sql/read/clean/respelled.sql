-- One row per line, with one spelling for each item.
SELECT line.* REPLACE (coalesce(commonest, line.{{ column }}::VARCHAR) AS {{ column }})
FROM {{ lines }} AS line LEFT JOIN {{ respellings }} AS respelling ON respelling.item = line.{{ column }}
