-- One row per row of a relation, numbered, in the order of its table's key, in which a database takes them fastest.
SELECT {{ names | map("identifier") | join(", ") }}
FROM (SELECT *, rowid + 1 AS {{ row_no }} FROM {{ rows }})
ORDER BY {{ key | join(", ") }}
