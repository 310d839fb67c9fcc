-- The first line of the file that could not be read, unless it is empty but for spaces and separators.
SELECT line, error_type::VARCHAR, error_message
FROM reject_errors
WHERE NOT regexp_full_match(csv_line, '[\s\x{a0},;|]*')
ORDER BY line, error_type
LIMIT 1
