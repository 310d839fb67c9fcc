{% set terms_in_step = 6 %}
-- One row per distinct 2x2 table: the logarithm of Fisher's one-sided p-value.
-- Above the expected count the tail is summed from its first term. Below it, p is 1 less the other tail.
WITH cells AS (
    SELECT *, together::DOUBLE AS n11, (fewer - together)::DOUBLE AS n10, (more - together)::DOUBLE AS n01,
           (total - fewer - more + together)::DOUBLE AS n00, n11 * n00 > n10 * n01 AS is_above
    FROM (SELECT DISTINCT together, least(x, y) AS fewer, greatest(x, y) AS more, total FROM {{ tables }})
), tails AS (
    SELECT together, fewer, more, total, is_above, n11 * n00 = 0 AS is_lowest,
           if(is_above, n11, n10 + 1) AS a, if(is_above, n10, greatest(n11 - 1, 0)) AS b,
           if(is_above, n01, greatest(n00 - 1, 0)) AS c, if(is_above, n00, n01 + 1) AS d
    FROM cells
    {{ computed_once }}
), lengths AS (
    -- The terms fall at least as fast as a bell curve with this slope and bend. It is followed down to a millionth.
    SELECT *, 30 + 6 * sqrt(least(a, d) + 1) AS most, greatest(ln((a + 1) * (d + 1) / greatest(b * c, 1)), 0) AS slope,
           1 / (b + 1) + 1 / (c + 1) + 1 / (a + most) + 1 / (d + most) AS bend
    FROM tails
    {{ computed_once }}
), sums AS (
    SELECT together, fewer, more, total, is_above, is_lowest,
           lgamma(a + b + 1) - lgamma(a + 1) - lgamma(b + 1) + (lgamma(c + d + 1) - lgamma(d + 1) - lgamma(c + 1))
           - (lgamma(total + 1) - lgamma(b + d + 1) - lgamma(a + c + 1))
           + ln(list_reduce(
               range(least((sqrt(slope * slope + 28 * bend) - slope) / bend + 1, most, b, c)::BIGINT // {{ terms_in_step }} * {{ terms_in_step }}, -1, -{{ terms_in_step }})::DOUBLE[],
               lambda later, j: {% for k in range(terms_in_step) %}1 + (b - j - {{ k }}) * (c - j - {{ k }}) / ((a + j + {{ k + 1 }}) * (d + j + {{ k + 1 }})) * ({% endfor %}later{{ ")" * terms_in_step }},
               1::DOUBLE
           )) AS log_tail
    FROM lengths
    {{ computed_once }}
)
SELECT together, fewer, more, total,
       CASE WHEN is_lowest THEN 0 WHEN is_above THEN least(log_tail, 0) ELSE ln(1 - exp(log_tail)) END AS log_p
FROM sums
