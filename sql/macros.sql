{# The few spellings that several templates share. #}

{% macro union(tables) -%}
({% for table in tables %}{{ " UNION ALL " if not loop.first }}SELECT * FROM {{ table }}{% endfor %})
{%- endmacro %}

{# Two 32-bit numbers as one: a hash table compares one key faster than two. #}
{% macro packed(high, low) -%}
({{ high }}::BIGINT * 4294967296 + {{ low }})
{%- endmacro %}

{# The baskets in a bitmap row, or in both of two. FLOAT adds without overflow checks, and is exact this low. #}
{% macro basket_count(words, a, b=none) -%}
({% for w in range(words) %}{{ " + " if w }}bit_count({{ a }}.w{{ w }}{{ " & %s.w%d" % (b, w) if b }})::FLOAT{% endfor %})
{%- endmacro %}

{# The itemsets of a level that need a bitmap: those that must be counted against a sibling. #}
{% macro with_counted_sibling(itemsets) -%}
(SELECT * FROM {{ itemsets }}
      SEMI JOIN (SELECT prefix_id FROM {{ itemsets }} WHERE twin_id IS NULL GROUP BY prefix_id HAVING count(*) > 1)
          USING (prefix_id)
      WHERE twin_id IS NULL)
{%- endmacro %}

{# Ends a subquery. Without it, DuckDB copies a costly expression into the outer filter and computes it twice. #}
{% macro computed_once() %}OFFSET 0{% endmacro %}

{% macro in_batch(key, batch, batches) -%}
{{ "hash(%s) %% %d = %d" % (key, batches, batch) if batches > 1 else "true" }}
{%- endmacro %}
