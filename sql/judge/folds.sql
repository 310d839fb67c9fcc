{% from "db/macros.sql" import min_count_among %}
-- One row per rule, with the training parts in which it meets the thresholds, and the test parts in which its
-- lift is above the lift that basket size alone gives it.
SELECT * EXCLUDE ({% for n in range(folds | length) %}{{ ", " if n }}both{{ n }}, antecedent{{ n }}, consequent{{ n }}, baskets{{ n }}{% endfor %}),
{% for training, meets_thresholds, _ in folds %}
       {{ "+" if not loop.first }} coalesce({{ training.both }} >= {{ min_count_among(training.baskets, settings, "segment_id") }} AND {{ meets_thresholds }}, false)::INTEGER
{% endfor %}
       AS folds_found,
{% for _, _, test_lift in folds %}
       {{ "+" if not loop.first }} coalesce({{ test_lift }} > {{ size_lift }}, false)::INTEGER
{% endfor %}
       AS folds_held
FROM {{ rules }}
