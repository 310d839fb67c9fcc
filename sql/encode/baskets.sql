{% from "macros.sql" import in_batch %}
-- One row per basket: the codes of its distinct items. Lines without a basket id share the row with a NULL id.
SELECT basket_id, len(codes) AS line_count, empty_lines,
       -- Searching a short list is three times as fast as hashing it.
       CASE WHEN basket_id IS NULL THEN []
            WHEN len(codes) <= 128 THEN list_filter(codes, lambda code, i: list_position(codes, code) = i AND code > 0)
            ELSE list_distinct(codes) END AS codes
FROM (
    SELECT basket_id, list(code) AS codes, count(*) - count(code) AS empty_lines
    FROM {{ lines }} LEFT JOIN {{ catalog }} USING (item)
    WHERE {{ in_batch("basket_id", batch, batches) }}
    GROUP BY basket_id
)
