{% from "db/macros.sql" import in_batch %}
-- One row per basket: the codes of its items and, once each, of their categories.
SELECT basket_id, list_distinct(coalesce(more, [])) AS codes
FROM (SELECT basket_id FROM {{ baskets }} WHERE {{ in_batch("basket_id", batch, batches) }})
LEFT JOIN (
    SELECT basket_id, list(code) AS more FROM {{ coded_lines }} WHERE {{ in_batch("basket_id", batch, batches) }} GROUP BY basket_id
) USING (basket_id)
