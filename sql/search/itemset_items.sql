-- One row per item of an itemset.
SELECT item_id AS itemset_id, item_id FROM {{ items }}
{% for table in links %}
UNION ALL SELECT itemset_id, item_id FROM {{ table }}
{% endfor %}
