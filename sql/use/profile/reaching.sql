-- One row: for each minimum count, how many items or itemsets reach it.
SELECT {% for count in counts %}count(*) FILTER (support_count >= {{ count }}){{ ", " if not loop.last }}{% endfor %}

FROM {{ table }}
