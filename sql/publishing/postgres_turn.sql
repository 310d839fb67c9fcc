-- One row, once it is this publisher's turn. Readers are not held up: rows are only added and deleted.
SELECT pg_advisory_xact_lock(hashtext('basketql ' || {{ schema | literal }}))
