-- One row per exclusion, with the finest category that holds both items. Finer categories have lower codes.
SELECT pair.* EXCLUDE (adjusted_log_p), exp(adjusted_log_p) AS adjusted_p_value, {{ "label" if ancestors else "NULL::VARCHAR" }} AS shared_category
FROM {{ pairs }} AS pair
{% if ancestors %}
LEFT JOIN (
    SELECT first_id, second_id, arg_min(name, id) AS label
    FROM {{ pairs }}
    JOIN {{ items }} AS a ON a.item_id = first_id
    JOIN {{ items }} AS b ON b.item_id = second_id
    JOIN {{ ancestors }} AS of_a ON of_a.code = a.code AND of_a.segment IS NULL
    JOIN {{ ancestors }} AS of_b ON of_b.code = b.code AND of_b.ancestor = of_a.ancestor AND of_b.segment IS NULL
    JOIN (SELECT id, label AS name FROM {{ named_items }}) ON id = of_a.ancestor
    GROUP BY first_id, second_id
) USING (first_id, second_id)
{% endif %}
