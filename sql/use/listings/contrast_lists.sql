-- One row per contrast, with its items as lists of labels.
SELECT * EXCLUDE (left_side) REPLACE (
    if(kind = 'item', [items], list_sort(list_append(left_side, consequent), 'ASC')) AS items,
    if(kind = 'item', NULL, left_side) AS antecedent, if(kind = 'item', NULL, [consequent]) AS consequent
)
FROM (SELECT *, list_filter([first_item, second_item], lambda label: label IS NOT NULL) AS left_side FROM ({{ rows }}))
ORDER BY rank ASC
