{% macro rules_of(run) -%}
(SELECT antecedent_id::BIGINT * {{ factor }} + consequent_id AS rule_id, x.fingerprint AS left_mark, y.fingerprint AS right_mark,
        rule.support_count AS hits, x.support_count AS trials
 FROM ({% for table in ("rules", "tested_rules", "detailed_rules") %}{{ " UNION ALL " if not loop.first }}SELECT antecedent_id, consequent_id, support_count FROM {{ schema }}.stored_{{ table }} WHERE run_id = {{ run.run_id }}{% endfor %}) AS rule
 JOIN {{ itemsets_of(run) }} AS x ON x.itemset_id = antecedent_id
 JOIN {{ itemsets_of(run) }} AS y ON y.itemset_id = consequent_id)
{%- endmacro %}
{# Within one and a half standard errors, nothing is significant at any number of rules. #}
{% macro may_differ(old_total, new_total) -%}
{% set share = "(old.hits + new.hits) / (%s + %s)" % (old_total, new_total) %}
pow(old.hits / {{ old_total }} - new.hits / {{ new_total }}, 2) > 2.25 * {{ share }} * (1 - {{ share }}) * (1 / {{ old_total }} + 1 / {{ new_total }})
{%- endmacro %}
{% macro itemsets_of(run) -%}
(SELECT itemset_id, items, fingerprint, support_count FROM {{ schema }}.stored_itemsets WHERE run_id = {{ run.run_id }} AND segment_id = 0)
{%- endmacro %}
{% set runs = {"old": old, "new": new} %}
-- One row per rule that appeared, vanished or moved. A run that lacks the rule may still have its itemsets' counts.
WITH
{% for side in runs %}
{{ side }}_unsearched AS MATERIALIZED ({{ unsearched[side] }}),
{% endfor %}
paired AS MATERIALIZED (
    SELECT left_mark, right_mark, old.rule_id AS old_rule_id, new.rule_id AS new_rule_id
    FROM {{ rules_of(old) }} AS old FULL JOIN {{ rules_of(new) }} AS new USING (left_mark, right_mark)
    WHERE old.rule_id IS NULL OR new.rule_id IS NULL
       OR {{ may_differ(old.basket_count, new.basket_count) }} OR {{ may_differ("old.trials", "new.trials") }}
), looked_up AS (
    SELECT CASE WHEN old_rule_id IS NULL THEN 'appeared' WHEN new_rule_id IS NULL THEN 'vanished' ELSE 'moved' END AS change,
           {{ rule_key }} AS rule_key, old_rule_id, new_rule_id,
           if(new_rule_id IS NULL, old_x.items, new_x.items) AS antecedent, if(new_rule_id IS NULL, old_y.items, new_y.items) AS consequent
{% for side, run in runs.items() %}
         , {{ side }}_z.support_count AS {{ side }}_count, {{ side }}_x.support_count AS {{ side }}_left, {{ side }}_y.support_count AS {{ side }}_right
{% for count, alias in {"left": "x", "right": "y", "count": "z"}.items() %}
         , CASE WHEN {{ side }}_{{ count }} IS NULL AND {{ "new" if side == "old" else "old" }}_{{ alias }}.itemset_id NOT IN (FROM {{ side }}_unsearched) THEN {{ run.min_count }}
           END::BIGINT AS {{ side }}_{{ count if count != "count" else "whole" }}_below
{% endfor %}
{% endfor %}
    FROM paired
{% for side, run in runs.items() %}
    LEFT JOIN {{ itemsets_of(run) }} AS {{ side }}_x ON {{ side }}_x.fingerprint = left_mark
    LEFT JOIN {{ itemsets_of(run) }} AS {{ side }}_y ON {{ side }}_y.fingerprint = right_mark
    LEFT JOIN {{ itemsets_of(run) }} AS {{ side }}_z
      ON {{ side }}_z.fingerprint = xor(left_mark, right_mark)
{% endfor %}
), counted AS MATERIALIZED (
    SELECT *{% for side in runs %}, coalesce({{ side }}_whole_below, {{ side }}_left_below, {{ side }}_right_below) AS {{ side }}_count_below{% endfor %} FROM looked_up
), rates AS (
    -- A rule's support and confidence are tested, and so is the support of a side that is frequent in only one run.
    -- A bound stands for the least change that it allows.
{% for count in ("count", "left", "right") %}
    {{ "UNION ALL " if not loop.first }}SELECT rule_key, old_{{ count }}_below AS old_below, new_{{ count }}_below AS new_below
{% for side, run in runs.items() %}
         , coalesce({{ side }}_{{ count }}, {{ side }}_below - 1) AS {{ side }}_hits, {{ "unnest([%d, %s_left])" % (run.basket_count, side) if count == "count" else run.basket_count }} AS {{ side }}_total
{% endfor %}
    FROM counted{{ " WHERE coalesce(old_below, new_below) IS NOT NULL" if count != "count" }}
{% endfor %}
), tests AS MATERIALIZED (
    SELECT rule_key, old_hits / old_total > new_hits / new_total AS fell, if(fell, old_hits, new_hits) AS together,
           if(fell, old_total, new_total) AS x, old_hits + new_hits AS y, old_total + new_total AS total
    FROM rates
    WHERE y IS NOT NULL AND total IS NOT NULL AND if(fell, old_below, new_below) IS NULL
), log_ps AS (
{% with tables = "tests" %}
{% include "judge/fisher.sql" %}
{% endwith %}

), p_values AS (
    SELECT rule_key, least(2 * greatest(count(*), 2) * exp(min(log_p)), 1) AS p_value
    FROM tests JOIN log_ps ON log_ps.together = tests.together AND fewer = least(x, y) AND more = greatest(x, y) AND log_ps.total = tests.total
    GROUP BY rule_key
)
SELECT change, coalesce(p_value * {{ old.rule_count + new.rule_count }} <= {{ alpha | literal }}, false) AS is_significant, p_value, rule_key, antecedent, consequent
{% for side, run in runs.items() %}
     , {{ side }}_rule_id, {{ side }}_count, {{ side }}_count_below
{% for measure in measures %}
     , {{ measure.sql(counts[side]) }} AS {{ side }}_{{ measure.name }}
{% endfor %}
{% endfor %}
FROM counted LEFT JOIN p_values USING (rule_key)
WHERE change <> 'moved' OR is_significant
