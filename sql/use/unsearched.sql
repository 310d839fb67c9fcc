{% from "read/text_macros.sql" import list_of, matched %}
{% set of_run = "WHERE run_id = %d" % run_id %}
{# The itemsets in question are those of another run, or the one of `keys`. #}
{% set itemsets = "(%s)" % other.select("stored_itemsets") if other else "(SELECT 0 AS itemset_id, %d AS size)" % keys | length %}
{% set members = "(%s)" % other.select("itemset_items") if other else "(SELECT 0 AS itemset_id, unnest(%s) AS item_key)" % list_of(keys) %}
-- One row per itemset that a run did not look for. Any other that it lacks is in fewer baskets than its minimum count.
SELECT itemset_id FROM {{ itemsets }}
WHERE {{ run.is_targeted }}{{ " OR size > %d" % run.settings.max_length if run.is_cut_short and run.settings.max_length }}
{% if run.settings.get("category") %}
   -- A value and its category are in no itemset together, however common they are. Only the pooled ones are stored.
   OR {{ not is_pooled }} OR itemset_id IN (
    SELECT member.itemset_id
    FROM {{ members }} AS member
    JOIN (SELECT * FROM {{ schema }}.stored_ancestors {{ of_run }}) USING (item_key)
    JOIN {{ members }} AS other ON other.itemset_id = member.itemset_id AND other.item_key = ancestor_key
   )
{% endif %}
{% if other %}
   -- An item of another run may be here under another key, or may not have been read at all.
   OR itemset_id IN (
    SELECT itemset_id FROM {{ schema }}.stored_itemset_items
    WHERE run_id = {{ other.run_id }} AND item_id IN (
        SELECT item_id FROM {{ schema }}.stored_items
        WHERE run_id = {{ other.run_id }} AND item_key NOT IN (SELECT item_key FROM {{ schema }}.stored_items {{ of_run }})
          AND ({{ makes_other_items }}{{ " OR regexp_matches(item_key, '=-?\\d')" if run.has_ranges }}
               OR {{ matched("item_key", true, true) }} IN (
                  SELECT {{ matched("item_key", true, true) }} FROM {{ schema }}.stored_items {{ of_run }}
                     AND item_key NOT IN (SELECT item_key FROM {{ schema }}.stored_items WHERE run_id = {{ other.run_id }})))
    )
   )
{% endif %}
