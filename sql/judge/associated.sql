-- One row per rule whose sides are associated, at Webb's layered critical value for its size and its segment's items.
SELECT rule.*,
       {{ log_alpha | literal }} - (size - 1) * ln(2) - ln(size) - (lgamma(item_count + 1) - lgamma(size + 1) - lgamma(item_count - size + 1)) AS log_critical
FROM {{ rules }} AS rule JOIN (SELECT segment_id, item_count FROM {{ segments }}) USING (segment_id)
WHERE log_p <= log_critical
