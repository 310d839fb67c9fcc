-- One row per pair of the commonest items.
SELECT a.range::INTEGER AS first_id, b.range::INTEGER AS second_id
FROM range({{ first }}, {{ items.rows }}) AS a JOIN range({{ first }}, {{ items.rows }}) AS b ON a.range < b.range
