INSERT INTO {{ schema }}.runs ({{ run | join(", ") }})
VALUES ({{ run.values() | map("literal") | join(", ") }})
