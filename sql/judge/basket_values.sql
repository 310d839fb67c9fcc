{% from "db/macros.sql" import packed %}
-- One row per basket and needed item: its value.
SELECT {{ packed("basket_no", "code") }} AS basket_and_code, value
FROM {{ values }} SEMI JOIN (SELECT DISTINCT code FROM {{ members }}) USING (code) JOIN {{ baskets }} USING (basket_id)
