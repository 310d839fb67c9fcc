-- One row per frequent item. The product of two items' `shares` is about the count that they would have by chance.
-- If the product of their weights is small, even never meeting is no surprise.
SELECT item_id, code, support_count, list_transform(counts, lambda n, i: n / sqrt(greatest(totals[i], 1))) AS shares,
       sqrt(list_sum(list_transform(counts, lambda n, i: n * n / (totals[i] - n + 1)))) AS weight
FROM (
{% if sizes %}
    SELECT item_id, code, support_count, counts::DOUBLE[] AS counts, (SELECT counts::DOUBLE[] FROM {{ sizes }} WHERE segment_id = 0 AND code = 0) AS totals
    FROM {{ items }} JOIN {{ sizes }} USING (segment_id, code)
{% else %}
    SELECT item_id, code, support_count, [support_count::DOUBLE] AS counts, [{{ basket_count }}] AS totals FROM {{ items }}
{% endif %}
)
