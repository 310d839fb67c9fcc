{% from "read/text_macros.sql" import fingerprint %}
-- One row per contrast, as it is stored. A longer rule is left out if a shorter one says the same.
WITH distinct_tests AS (
    SELECT test.*, left_codes[1] AS first_code, left_codes[2] AS second_code FROM {{ tests }} AS test
    WHERE len(left_codes) < 2 OR NOT EXISTS (
        FROM {{ tests }} AS shorter
        WHERE (shorter.segment_id, shorter.code, shorter.is_up) = (test.segment_id, test.code, test.is_up)
          AND len(shorter.left_codes) = 1 AND list_contains(test.left_codes, shorter.left_codes[1])
    )
), named AS (
    SELECT test.*, segment, y.item_key, y.label, list_sort(list_filter([a.label, b.label], lambda label: label IS NOT NULL)) AS labels,
           array_to_string(list_sort(list_append(labels, y.label)), ', ') AS items,
           {{ rule_key.format("xor(%s, coalesce(%s, 0))" % (fingerprint("a.item_key"), fingerprint("b.item_key")), fingerprint("y.item_key")) }} AS rule_key,
           support_count / antecedent_count AS rate, (consequent_count - support_count) / (test.basket_count - antecedent_count) AS rest_rate
    FROM distinct_tests AS test
    JOIN {{ segments }} USING (segment_id)
    JOIN {{ named_items }} AS y ON y.id = code
    LEFT JOIN {{ named_items }} AS a ON a.id = first_code
    LEFT JOIN {{ named_items }} AS b ON b.id = second_code
), weighed AS (
    -- The same items in another segment wait their turn, so that one product does not fill the top of the list.
    SELECT *, log_p / row_number() OVER (PARTITION BY items ORDER BY log_p, segment, item_key, rule_key) AS priority FROM named
)
SELECT (row_number() OVER (ORDER BY priority, segment, item_key, rule_key))::INTEGER AS rank, segment,
       if(first_code IS NULL, 'item', 'rule') AS kind, items,
       if(first_code IS NULL, NULL, array_to_string(labels, ', ')) AS antecedent, if(first_code IS NULL, NULL, label) AS consequent,
       if(is_up, 'up', 'down') AS direction, rate, rest_rate, rate / nullif(rest_rate, 0) AS ratio,
       support_count, antecedent_count AS basket_count, expected_count, exp(log_p) AS adjusted_p_value,
       item_key, rule_key, labels[1] AS first_item, labels[2] AS second_item
FROM weighed
ORDER BY rank
