-- One row per name that was typed, in the form of a source's items.
SELECT item AS code, item FROM unnest([{{ names | map("literal") | join(", ") }}]) AS typed (item)
