-- Gives each line the spelling of its item that is now the commonest.
UPDATE {{ lines }} AS line SET item = chosen.item
FROM (
    SELECT spelled, coalesce(commonest, spelled) AS item
    FROM (SELECT DISTINCT {{ spelled }} AS spelled FROM {{ lines }}) LEFT JOIN {{ changes }} AS change ON change.item = spelled
) AS chosen
WHERE chosen.spelled = line.{{ spelled }} AND chosen.item IS DISTINCT FROM line.item
