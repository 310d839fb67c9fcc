{% from "read/text_macros.sql" import list_of %}
-- One row per flag that is set: the name of its column.
SELECT row_no, {{ list_of(names) }}[place] AS item FROM {{ cells }} JOIN {{ meanings }} USING (cell) WHERE is_present
