{% from "read/text_macros.sql" import list_of %}
-- One row per table that has the count of a pair, though the pair may not be frequent.
{% for table in ("stored_exclusions", "stored_top_pairs") %}
{{ "UNION ALL " if not loop.first }}SELECT support_count FROM {{ schema }}.{{ table }}
WHERE run_id = {{ run_id }} AND item_a_key IN {{ list_of(keys) }} AND item_b_key IN {{ list_of(keys) }}
{% endfor %}
