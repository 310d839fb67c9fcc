-- One row per pair whose count and weight are both a standard deviation above what the items' popularity gives.
SELECT first_id, second_id, together, (weight - usual_weight) * together AS score
FROM (
    SELECT first_id, second_id, together, weight / {{ unit }} AS weight, list_dot_product(a.by_size, b.by_size) AS usual_weight,
           a.support_count::DOUBLE * b.support_count / {{ basket_count }} AS usual_count
    FROM (SELECT * FROM {{ pairs }} WHERE together >= {{ fewest }})
    JOIN {{ items }} AS a ON a.item_id = first_id
    JOIN {{ items }} AS b ON b.item_id = second_id
    {{ computed_once }}
)
WHERE weight - usual_weight > sqrt(usual_weight * weight / together) AND together - usual_count > sqrt(usual_count)
