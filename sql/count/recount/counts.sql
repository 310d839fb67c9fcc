-- One row per wanted itemset of a level: its baskets in each part.
SELECT itemset_id{% for part in range(parts) %}, coalesce(sum(baskets) FILTER (part = {{ part }}), 0)::BIGINT AS n{{ part }}{% endfor %}

{% if words %}
FROM (SELECT itemset_id, word_no % {{ parts }} AS part, bit_count(word)::INTEGER AS baskets FROM {{ words }} WHERE is_wanted)
{% else %}
FROM (SELECT item_id AS itemset_id, part, 1 AS baskets FROM {{ lines }})
{% endif %}
GROUP BY itemset_id
