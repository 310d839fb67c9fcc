INSERT INTO {{ schema }}.stored_runs ({{ run | map("identifier") | join(", ") }})
VALUES ({{ run.values() | map("literal") | join(", ") }})
