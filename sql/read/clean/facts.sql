-- One row per basket: what holds for it as a whole. Where its lines disagree, the lowest and highest values differ.
SELECT basket_id
{% if time %}
     , min({{ time }}) AS time
{% endif %}
{% if has_customer %}
     , min(nullif(customer, '')) AS customer, max(nullif(customer, '')) AS other_customer
{% endif %}
{% if has_segment %}
     , min(coalesce(nullif(segment, ''), '(none)')) AS segment, max(coalesce(nullif(segment, ''), '(none)')) AS other_segment
{% endif %}
FROM {{ lines }}
WHERE basket_id IS NOT NULL
GROUP BY basket_id
