{% from "db/macros.sql" import packed %}
-- One row per basket of a slice and needed item: its value.
SELECT {{ packed("basket_no", "code") }} AS basket_and_code, value
FROM {{ values }} SEMI JOIN {{ items }} USING (code) JOIN {{ baskets }} USING (basket_id)
