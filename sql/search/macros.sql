{% macro without(item_ids, item_id) %}list_filter({{ item_ids }}, lambda id: id <> {{ item_id }}){% endmacro %}
