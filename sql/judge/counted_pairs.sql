{% from "db/macros.sql" import packed %}
-- One row per pair: its baskets, as the search or `count` found them.
SELECT first_id, second_id, coalesce({{ "known.support_count, " if known }}{{ "counted.support_count, " if counts }}0)::BIGINT AS together
FROM {{ pairs }}
{% if known %}
LEFT JOIN {{ known }} AS known ON prefix_id = first_id AND item_id = second_id
{% endif %}
{% if counts %}
LEFT JOIN {{ counts }} AS counted ON counted.itemset_id = {{ packed("first_id", "second_id") }}
{% endif %}
