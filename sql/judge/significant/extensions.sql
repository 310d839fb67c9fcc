{% from "db/macros.sql" import in_batch, packed %}
{% from "judge/macros.sql" import log_critical, log_choose %}
{% set places = range(1, size) %}
-- One row per rule and item to add on its left: one that makes a frequent pair with each of the rule's items.
-- The item must stand out among the baskets of the old antecedent. It cannot if it is in too few of them.
WITH rules AS (
    SELECT item_ids, consequent_id, rule.support_count AS consequent_count, antecedent_count AS basket_count, segment_id, min_count,
           {{ log_critical(log_alpha, size, "greatest(item_count, %d)" % size) }} AS log_critical
           {%- for place in places %}, item_ids[{{ place }}] AS id{{ place }}{% endfor %}

    FROM {{ rules }} AS rule JOIN {{ items }} ON item_id = consequent_id
    WHERE {{ in_batch("item_ids", batch, batches) }}
), extensions AS (
    SELECT rule.*, of_1.neighbour_id AS added_id, least(consequent_count{% for place in places if pairs_bound_counts %}, of_{{ place }}.support_count{% endfor %}) AS most
    FROM rules AS rule
    JOIN {{ neighbours }} AS of_1 ON of_1.item_id = id1
{% for place in places[1:] %}
    JOIN {{ neighbours }} AS of_{{ place }}
      ON {{ packed("of_%d.item_id" % place, "of_%d.neighbour_id" % place) }} = {{ packed("id%d" % place, "of_1.neighbour_id") }}
{% endfor %}
)
SELECT list_sort(list_append(item_ids, added_id)) AS item_ids, consequent_id, consequent_count, basket_count, segment_id, min_count, log_critical
FROM (SELECT * FROM extensions {{ computed_once }})
WHERE {{ log_choose("consequent_count", "most") }} - {{ log_choose("basket_count", "most") }} <= log_critical + 1e-3
