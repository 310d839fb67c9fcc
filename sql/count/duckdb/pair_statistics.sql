-- One row: the frequent pairs that have a sibling, their candidates, the mean count of a candidate's first item, and a
-- guess at the longer itemsets. It takes partners to be independent given their first item.
SELECT coalesce(sum(siblings), 0), coalesce(sum(candidates), 0), sum(candidates * baskets) / sum(candidates), sum(longer)
FROM (
    SELECT baskets, count(*) AS siblings, siblings * (siblings - 1) // 2 AS candidates,
           0 {%- for n in range(2, 7) %} + binom(count_if(reach >= {{ n }})::INTEGER, {{ n }}){% endfor %} AS longer
    FROM (
        -- How many partners like this one an itemset can take, and still be frequent.
        SELECT item_id, support_count AS baskets, ln(least / baskets) / ln(total / (baskets + 1)) AS reach
        FROM {{ totals }} JOIN (SELECT *, {{ "min_count" if is_segmented else min_count }} AS least FROM {{ items }}) ON item_id = pair // {{ item_count }}
        WHERE total >= least
    )
    GROUP BY item_id, baskets
    HAVING siblings > 1
)
