-- One row per item that can have a partner, from the rarest: its baskets of two items or more.
-- The dot product of two items' `by_size` is the weight that their popularity in each class of size gives them.
SELECT code, support_count, (row_number() OVER (ORDER BY support_count, code) - 1)::INTEGER AS item_id,
       [{% for part, number in lines.items() %}{{ ", " if not loop.first }}coalesce(numbers[list_position(parts, {{ part }})], 0) / sqrt({{ number }}){% endfor %}] AS by_size
FROM (
    SELECT code, sum(baskets)::BIGINT AS support_count, list(part) AS parts, list(baskets) AS numbers
    FROM {{ counts }}
    WHERE part IN {{ lines | list }}{{ " AND code <= %d" % baskets.last_item_code if baskets.ancestors }}
    GROUP BY code
    HAVING support_count >= {{ fewest }}
)
