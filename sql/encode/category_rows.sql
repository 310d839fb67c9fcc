-- One row per combination of an item and its categories that is on a line: the key of each, with its level.
SELECT [{'level': 0, 'key': item::VARCHAR}
{% for alias, name in categories.items() %}
      , {'level': {{ loop.index }}, 'key': {{ (name ~ "=") | literal }} || nullif({{ alias }}, '')}
{% endfor %}
       ] AS members, item, {{ categories | join(", ") }}
FROM (SELECT DISTINCT item, {{ categories | join(", ") }} FROM {{ lines }} WHERE item::VARCHAR <> '' AND basket_id IS NOT NULL)
