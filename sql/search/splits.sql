{% from "db/macros.sql" import packed %}
-- One row per split of an itemset in two, with one more item in the {{ grown }} than before.
-- Items move over in the order of their ids, so that each split is made once.
WITH links AS (
{% for size, table in links.items() %}
    {{ "UNION ALL " if not loop.first }}SELECT *, {{ size }}::UTINYINT AS size FROM {{ table }}
{% endfor %}
), moves AS (
{% if splits %}
    SELECT split.itemset_id, split.size, split.support_count, split.{{ grown }}_id AS side_id,
           link.item_id, link.subset_id AS {{ rest }}_id, link.subset_count AS {{ rest }}_count
{% if splits.rows < link_count %}
    FROM links AS link JOIN {{ splits }} AS split
{% else %}
    FROM {{ splits }} AS split JOIN links AS link
{% endif %}
      ON link.itemset_id = split.{{ rest }}_id AND link.item_id > split.item_id
{% else %}
    SELECT itemset_id, size, support_count, item_id, subset_id AS {{ rest }}_id, subset_count AS {{ rest }}_count
    FROM links
{% endif %}
)
SELECT move.itemset_id, size, move.support_count, move.item_id, {{ rest }}_id, {{ rest }}_count,
       side.itemset_id AS {{ grown }}_id, side.support_count AS {{ grown }}_count{{ ", segment_id, basket_count" if segment_items }}
FROM (SELECT * FROM moves WHERE {{ can_grow or "true" }}) AS move
JOIN {{ sides }} AS side
{% if splits %}
  ON {{ packed("side.prefix_id", "side.item_id") }} = {{ packed("move.side_id", "move.item_id") }}
{% else %}
  ON side.item_id = move.item_id
{% endif %}
{% if segment_items %}
JOIN {{ segment_items }} AS item ON item.item_id = move.item_id
{% endif %}
