{% set typed = name | literal %}
{% set pattern = name.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_").replace("*", "%") | literal %}
-- One row per item that a name stands for: by its key, or else its label, or else as a pattern with a star.
SELECT id, item_key, closeness
FROM (
    SELECT *, CASE WHEN item_key = {{ typed }} THEN 1 WHEN label = {{ typed }} THEN 2
                   WHEN item_key LIKE {{ pattern }} ESCAPE '\' OR label LIKE {{ pattern }} ESCAPE '\' THEN 3 END AS closeness
    FROM {{ items }}
)
QUALIFY closeness = min(closeness) OVER ()
ORDER BY item_key ASC, id ASC
