{% from "read/text_macros.sql" import list_of %}
-- One row per table that has the counts of a pair and its items, though the pair may not be frequent.
{% for table in ("stored_exclusions", "stored_top_pairs") %}
{{ "UNION ALL BY NAME " if not loop.first }}SELECT * FROM {{ schema }}.{{ table }}
WHERE run_id = {{ run_id }} AND item_a_key IN {{ list_of(keys) }} AND item_b_key IN {{ list_of(keys) }}
{% endfor %}
