{% set unit = "coalesce('customer ' || customer, basket_id::STRING)" if "customer" in facts.names else "basket_id::STRING" %}
{% set draw = dialect.stable_hash.format("'%d:' || %s" % (settings.seed, unit)) %}
-- One row per basket, with what holds for it as a whole, and the part that it falls in.
-- A hash of the id as text puts a basket in the same part whatever the source, the order or the engine.
SELECT {{ "/*+ BROADCAST(segment_name) */ " if segment_names }}basket_id, codes
{% for name in facts.names if name != "segment" %}
     , {{ name }}
{% endfor %}
{% if segment_names %}
     , segment_id
{% endif %}
{% if settings.folds %}
     , ({{ draw }} % {{ settings.folds }})::INTEGER AS part
{% elif settings.holdout %}
     , ({{ draw }} / 18446744073709551616.0::DOUBLE < '{{ settings.holdout }}'::DOUBLE)::INTEGER AS part
{% elif settings.holdout_from %}
     , (time >= {{ settings.holdout_from | literal }}::{{ dialect.timestamp }})::INTEGER AS part
{% endif %}
FROM {{ baskets }}
{% if facts.table %}
JOIN {{ facts.table }} USING (basket_id)
{% endif %}
{% if segment_names %}
JOIN {{ segment_names }} AS segment_name USING (segment)
{% endif %}
