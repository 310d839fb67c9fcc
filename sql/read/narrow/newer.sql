-- One row per line from a day on, or without a time. The SQL suits any warehouse.
SELECT * FROM (
{{ lines }}
) selected
WHERE {{ is_newer }} OR {{ time }} IS NULL
