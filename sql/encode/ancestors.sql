-- One row per item or category, and coarser category that it shares lines with, unless those few are strays.
-- Each segment has its own, as it would if it were mined alone. Those of the pooled baskets have no segment.
WITH combinations AS (
    SELECT item, {{ categories | join(", ") }}, {{ "unnest([NULL, facts.segment])" if facts else "NULL::VARCHAR" }} AS segment, count(*) AS lines
    FROM {{ lines }} AS line{{ " JOIN %s AS facts USING (basket_id)" % (facts,) if facts }}
    WHERE basket_id IS NOT NULL
    GROUP BY item, {{ categories | join(", ") }}{{ ", facts.segment" if facts }}
), members AS (
    SELECT segment, lines, codes, unnest(codes) AS code, generate_subscripts(codes, 1) AS place
    FROM combinations AS line
    JOIN {{ members }} AS member ON member.item = line.item{% for alias in categories %} AND member.{{ alias }} IS NOT DISTINCT FROM line.{{ alias }}{% endfor %}

), totals AS (
    SELECT segment, code, sum(lines) AS lines FROM members GROUP BY ALL
), shared AS (
    SELECT segment, code, ancestor, sum(lines) AS lines
    FROM (SELECT segment, code, lines, unnest(codes[place + 1:]) AS ancestor FROM members)
    GROUP BY ALL
)
SELECT shared.segment, shared.code, ancestor
FROM shared
JOIN totals AS own ON own.code = shared.code AND own.segment IS NOT DISTINCT FROM shared.segment
JOIN totals AS theirs ON theirs.code = ancestor AND theirs.segment IS NOT DISTINCT FROM shared.segment
WHERE shared.lines >= {{ stray_share }} * least(own.lines, theirs.lines)
