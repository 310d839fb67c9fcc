INSERT INTO {{ schema }}.stored_runs ({{ run | join(", ") }})
VALUES ({{ run.values() | map("literal") | join(", ") }})
