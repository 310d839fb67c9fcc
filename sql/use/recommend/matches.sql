-- One row per basket and prefix of an antecedent that it holds, one item longer than before.
SELECT basket_no, node, position, has_more
FROM (
{% if shorter %}
    SELECT basket_no, xor(node, unnest(marks[position + 1:])) AS node, unnest(range(position + 1, len(marks) + 1)) AS position
    FROM (SELECT * FROM {{ shorter }} WHERE has_more) AS shorter JOIN {{ baskets }} USING (basket_no)
{% else %}
    SELECT basket_no, unnest(marks) AS node, generate_subscripts(marks, 1) AS position FROM {{ baskets }}
{% endif %}
)
JOIN (SELECT node, has_more FROM {{ nodes }}) USING (node)
