-- A dbt test passes when it gives no rows.
SELECT count(DISTINCT order_id)
FROM {{ ref("lines") }} AS gin JOIN {{ ref("lines") }} AS tonic USING (order_id)
WHERE gin.product = 'gin' AND tonic.product = 'tonic'
EXCEPT
SELECT support_count FROM {{ ref("rules") }} WHERE antecedent = 'gin' AND consequent = 'tonic'
