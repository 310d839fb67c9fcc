{% from "db/macros.sql" import union %}
{% from "judge/macros.sql" import log_tail %}
{% from "judge/contrasts/macros.sql" import critical, matters, tail_cells %}
-- One row per test that passes without classes of size. Only those are counted by size.
WITH directed AS (
    SELECT *, antecedent_count::DOUBLE * consequent_count / basket_count AS chance, support_count > chance AS is_up,
           greatest(antecedent_count + consequent_count - basket_count, 0) AS fewest, least(antecedent_count, consequent_count) AS most,
           antecedent_count * if(is_up, greatest(echo, 1), least(echo, 1)) AS weight,
           consequent_count * weight / (weight + basket_count - antecedent_count) AS expected
    FROM {{ union(tests) }} WHERE antecedent_count < basket_count
    {{ computed_once }}
)
SELECT segment_id, left_codes, code, list_sort(list_append(left_codes, code)) AS codes,
       support_count, antecedent_count, consequent_count, basket_count, is_up
FROM (SELECT *, {{ tail_cells("expected") }} FROM directed WHERE greatest(support_count, chance) >= {{ fewest }} AND {{ matters("expected", least_ratio) }} {{ computed_once }})
WHERE {{ log_tail("k", "n", "e") }} <= {{ critical(log_alpha, item_count) }}
