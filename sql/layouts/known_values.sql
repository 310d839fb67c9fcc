{% from "text.sql" import missing %}
-- One row per cell that has a value. A few marks for a missing one do not keep a column from being numbers.
SELECT {{ name }} FROM {{ rows }} WHERE lower(trim({{ name }})) NOT IN ({{ missing }})
