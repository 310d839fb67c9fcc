-- Adds the one row that a run has in stored_runs.
INSERT INTO {{ schema }}.stored_runs ({{ run | map("identifier") | join(", ") }})
VALUES ({{ run.values() | map("literal") | join(", ") }})
