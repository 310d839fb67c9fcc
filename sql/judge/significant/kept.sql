{% from "db/macros.sql" import packed %}
-- One row per rule that meets the thresholds and is significant. The id of a list of items is found prefix by prefix.
SELECT rule.*, log_p, expected_count, adjusted_log_p
FROM {{ rules }} AS rule
JOIN (
{% for table in significant %}
{% set size = loop.index + 1 %}
    {{ "UNION ALL " if not loop.first }}SELECT of_{{ size }}.itemset_id, consequent_id, log_p, expected_count, adjusted_log_p
    FROM {{ table }} AS found
{% for level in levels[1:size] %}
    JOIN {{ level.itemsets }} AS of_{{ level.size }}
      ON {{ packed("of_%d.prefix_id" % level.size, "of_%d.item_id" % level.size) }} = {{ packed("found.item_ids[1]" if loop.first else "of_%d.itemset_id" % (level.size - 1), "found.item_ids[%d]" % level.size) }}
{% endfor %}
{% endfor %}
) USING (itemset_id, consequent_id)
