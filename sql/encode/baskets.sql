-- One row per basket: the codes of its distinct items. Lines without a basket id share the row with a NULL id.
SELECT basket_id, len(codes)::UINTEGER AS line_count,
{% if has_blanks %}
       (len(codes) - list_count(codes))::UINTEGER AS blank_lines,
{% else %}
       0::TINYINT AS blank_lines,
{% endif %}
       -- Searching a short list is three times as fast as hashing it.
       CASE WHEN basket_id IS NULL THEN []
            WHEN len(codes) > 128 THEN list_distinct(codes)
            ELSE list_filter(codes, lambda code, i: list_position(codes, code) = i{{ " AND code > 0" if has_blanks }}) END AS codes
FROM (
    SELECT basket_id, list(code) AS codes
    FROM {{ lines }} AS line
{% if has_blanks %}
    LEFT JOIN (SELECT * FROM {{ dictionary }} WHERE item::VARCHAR <> '') USING (item)
{% else %}
    JOIN {{ dictionary }} USING (item)
{% endif %}
    WHERE {{ in_range }}
    GROUP BY basket_id
)
