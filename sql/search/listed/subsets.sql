{% from "search/macros.sql" import without %}
-- One row per itemset of one size that is listed, or is a subset of a longer one.
SELECT DISTINCT item_ids FROM {{ listed }}
{% if longer %}
UNION
SELECT unnest(list_transform(item_ids, lambda dropped: {{ without("item_ids", "dropped") }})) FROM {{ longer }}
{% endif %}
