{% from "read/text_macros.sql" import list_of %}
-- One row per item of one basket.
SELECT 0 AS basket_no, unnest({{ list_of(keys) }}) AS item_key
