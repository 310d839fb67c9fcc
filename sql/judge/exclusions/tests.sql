-- One row per pair and item of it that is taken as the consequent.
SELECT itemset_id, unnest([first_id, second_id]) AS antecedent_id, unnest([second_id, first_id]) AS consequent_id, -1 AS among_id,
       together AS support_count, unnest([first_count, second_count]) AS antecedent_count, unnest([second_count, first_count]) AS consequent_count,
       {{ basket_count }}::BIGINT AS basket_count
FROM {{ pairs }}
