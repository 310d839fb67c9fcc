{# The few spellings that several templates share. #}

{% macro union(tables) -%}
({% for table in tables %}{{ " UNION ALL " if not loop.first }}SELECT * FROM {{ table }}{% endfor %})
{%- endmacro %}

{# Two 32-bit numbers as one: a hash table compares one key faster than two. #}
{% macro packed(high, low) -%}
({{ high }}::BIGINT * 4294967296 + {{ low }})
{%- endmacro %}

{# The same number, of which DuckDB now knows the range. A GROUP BY can then index an array. #}
{% macro below(number, bound) -%}
abs({{ number }} % {{ bound }})
{%- endmacro %}

{% macro in_batch(key, batch, batches) -%}
{{ "hash(%s) %% %d = %d" % (key, batches, batch) if batches > 1 else "true" }}
{%- endmacro %}

{# The fewest baskets that meet the thresholds among `baskets`, as Settings.min_count_among has it for the pooled ones. #}
{% macro min_count_among(baskets, settings, segment_id) -%}
{% set below = "greatest(ceil(%s * %s) - 1, 1)" % (settings.min_support | literal, baskets) %}
greatest(CASE WHEN {{ segment_id }} > 0 THEN {{ settings.segment_count }} ELSE {{ settings.min_count or 1 }} END
{%- if settings.min_support %}, {{ below }}{% for more in (0, 1) %} + (({{ below }} + {{ more }}) / ({{ baskets }})::DOUBLE < {{ settings.min_support | literal }})::INTEGER{% endfor %}{% endif %})::BIGINT
{%- endmacro %}

{# Each basket among the pooled ones, which are segment 0, and once more in its own segment. #}
{% macro in_segments(baskets, engine) -%}
(SELECT *, {{ engine.unnest }}({{ engine.array }}(0, own_segment)) AS segment_id FROM (SELECT * {{ engine.but }} (segment_id), segment_id AS own_segment FROM {{ baskets }}))
{%- endmacro %}
