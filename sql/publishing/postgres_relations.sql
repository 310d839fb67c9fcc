-- One row per relation in the schema, or one NULL for a schema that is there and empty.
SELECT relname FROM pg_namespace n LEFT JOIN pg_class ON relnamespace = n.oid WHERE nspname = {{ schema | literal }}
