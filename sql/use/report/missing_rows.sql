-- One row per segment and item: its rows of a listing that are not on the page. NULL stands for any.
SELECT segment, label, count(*)
FROM (
    SELECT unnest(list_append(list_distinct([segment]), NULL)) AS segment, labels FROM {{ every }} ANTI JOIN {{ rows }} USING (place)
), unnest(list_append(labels, NULL)) AS each(label)
GROUP BY ALL
ORDER BY ALL
