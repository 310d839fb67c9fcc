{% macro rules_of(run) -%}
(SELECT rule.rule_key, antecedent, consequent, rule_id, x.fingerprint AS left_mark, y.fingerprint AS right_mark
 FROM {{ schema }}.stored_rule_rows AS rule
 JOIN {{ schema }}.stored_itemsets AS x ON x.run_id = rule.run_id AND x.itemset_id = rule_id // {{ factor }}
 JOIN {{ schema }}.stored_itemsets AS y ON y.run_id = rule.run_id AND y.itemset_id = rule_id % {{ factor }}
 WHERE rule.run_id = {{ run.run_id }} AND segment IS NULL)
{%- endmacro %}
{% macro itemsets_of(run) -%}
(SELECT fingerprint, support_count FROM {{ schema }}.stored_itemsets WHERE run_id = {{ run.run_id }} AND segment_id = 0)
{%- endmacro %}
{% set runs = {"old": old, "new": new} %}
-- One row per rule that appeared, vanished or moved. A run that lacks the rule may still have its itemsets' counts.
WITH counted AS MATERIALIZED (
    SELECT CASE WHEN old.rule_id IS NULL THEN 'appeared' WHEN new.rule_id IS NULL THEN 'vanished' ELSE 'moved' END AS change,
           rule_key, old.rule_id AS old_rule_id, new.rule_id AS new_rule_id,
           coalesce(new.antecedent, old.antecedent) AS antecedent, coalesce(new.consequent, old.consequent) AS consequent
{% for side, run in runs.items() %}
         , {{ side }}_z.support_count AS {{ side }}_count, {{ side }}_x.support_count AS {{ side }}_left, {{ side }}_y.support_count AS {{ side }}_right
         -- What is not stored is below the minimum count, unless an option cut the search.
         , CASE WHEN {{ side }}_count IS NULL AND {{ not (run.is_targeted or run.is_cut_short) }} THEN {{ run.min_count }} END::BIGINT AS {{ side }}_count_below
{% endfor %}
    FROM {{ rules_of(old) }} AS old FULL JOIN {{ rules_of(new) }} AS new USING (rule_key)
{% for side, run in runs.items() %}
    LEFT JOIN {{ itemsets_of(run) }} AS {{ side }}_x ON {{ side }}_x.fingerprint = coalesce(new.left_mark, old.left_mark)
    LEFT JOIN {{ itemsets_of(run) }} AS {{ side }}_y ON {{ side }}_y.fingerprint = coalesce(new.right_mark, old.right_mark)
    LEFT JOIN {{ itemsets_of(run) }} AS {{ side }}_z
      ON {{ side }}_z.fingerprint = xor(coalesce(new.left_mark, old.left_mark), coalesce(new.right_mark, old.right_mark))
{% endfor %}
), rates AS (
    -- Each rule is tested twice: its support, and its confidence. A bound stands for the least change that it allows.
    SELECT rule_key, change, old_count_below, new_count_below,
           coalesce(old_count, old_count_below - 1) AS old_hits, unnest([{{ old.basket_count }}, old_left]) AS old_total,
           coalesce(new_count, new_count_below - 1) AS new_hits, unnest([{{ new.basket_count }}, new_left]) AS new_total
    FROM counted
), tests AS MATERIALIZED (
    SELECT rule_key, old_hits / old_total > new_hits / new_total AS fell, if(fell, old_hits, new_hits) AS together,
           if(fell, old_total, new_total) AS x, old_hits + new_hits AS y, old_total + new_total AS total
    FROM rates
    WHERE y IS NOT NULL AND total IS NOT NULL AND if(fell, old_count_below, new_count_below) IS NULL
      -- Within one and a half standard errors, nothing is significant at any number of rules.
      AND (change <> 'moved' OR pow(old_hits / old_total - new_hits / new_total, 2) > 2.25 * y / total * (1 - y / total) * (1 / old_total + 1 / new_total))
), log_ps AS (
{% with tables = "tests" %}
{% include "judge/fisher.sql" %}
{% endwith %}

), p_values AS (
    SELECT rule_key, least(4 * exp(min(log_p)), 1) AS p_value
    FROM tests JOIN log_ps ON log_ps.together = tests.together AND fewer = least(x, y) AND more = greatest(x, y) AND log_ps.total = tests.total
    GROUP BY rule_key
)
SELECT change, coalesce(p_value * (SELECT count(*) FROM counted) <= {{ alpha | literal }}, false) AS is_significant, p_value, rule_key, antecedent, consequent
{% for side, run in runs.items() %}
     , {{ side }}_rule_id, {{ side }}_count, {{ side }}_count_below
{% for measure in measures %}
     , {{ measure.sql(counts[side]) }} AS {{ side }}_{{ measure.name }}
{% endfor %}
{% endfor %}
FROM counted LEFT JOIN p_values USING (rule_key)
WHERE change <> 'moved' OR is_significant
