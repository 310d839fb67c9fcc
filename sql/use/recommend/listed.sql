{% set types = {"run_id": "INTEGER", "rank": "INTEGER", "item": "VARCHAR", "item_key": "VARCHAR", side: "VARCHAR[]" if side == "labels" else "VARCHAR",
                "rule_id": "BIGINT", "confidence": "DOUBLE", "lift": "DOUBLE", "support_count": "BIGINT", "basis": "VARCHAR"} %}
-- One row per recommendation for one basket. They have been looked up, and are here as JSON.
SELECT {% for name in types %}{{ ", " if not loop.first }}row.{{ name }} AS {{ "antecedent" if name == side else name }}{% endfor %}

FROM (SELECT unnest(from_json({{ rows | literal }}, '[{{ types | tojson }}]')) AS row)
