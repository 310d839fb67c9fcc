{% from "db/macros.sql" import in_segments %}
-- One row per segment and choice of the rule's items, each a bit: the baskets that hold just those.
SELECT {{ "segment" if names else "NULL" }}, bits, count(*)
FROM (
    SELECT segment_id, {% for code in codes %}{{ " + " if not loop.first }}list_contains(codes, {{ code }})::INTEGER * {{ 2 ** loop.index0 }}{% endfor %} AS bits
    FROM {{ in_segments(baskets, names) }}
)
{% if names %}
LEFT JOIN {{ names }} USING (segment_id)
{% endif %}
GROUP BY ALL
