-- A cell with a date has a time of midnight, and one with a time has the day before the first.
COPY (
    SELECT regexp_replace(COLUMNS(*), '^(\d{4}-\d\d-\d\d) 00:00:00$|^1899-12-31 (\d\d:\d\d:\d\d)$', '\1\2') FROM sheet
) TO {{ file | literal }} (FORMAT csv, HEADER false)
