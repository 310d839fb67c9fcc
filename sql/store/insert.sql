INSERT INTO {{ schema }}.{{ table }} BY NAME
SELECT {{ run_id }} AS run_id, * FROM (
{{ select }}
)
