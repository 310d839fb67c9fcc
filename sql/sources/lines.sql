{# Text is compared byte by byte, whatever collation its column has. #}
SELECT {{ "nullif(basket::VARCHAR COLLATE \"binary\", '')" if basket_is_text else "basket" }} AS basket_id,
       {{ "item::VARCHAR COLLATE \"binary\"" if item_is_text else "item" }} AS item
FROM (
    SELECT {{ basket }}, {{ item }}
    FROM {{ relation }}
{% if where %}
    WHERE {{ where }}
{% endif %}
) AS chosen (basket, item)
