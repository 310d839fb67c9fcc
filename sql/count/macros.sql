{# The spellings that the counting templates share. #}

{# The baskets in a bitmap row, or in both of two. FLOAT adds without overflow checks, and is exact this low.
   `weights` has a power of two for each block, if equal baskets are merged. #}
{% macro basket_count(words, a, b=none, weights=none) -%}
({{ "(%s::FLOAT[])[%s.block + 1] * " % (weights, a) if weights }}({% for n in range(words) %}{{ " + " if n }}bit_count({{ a }}.w{{ n }}{{ " & %s.w%d" % (b, n) if b }})::FLOAT{% endfor %}))
{%- endmacro %}

{# With fewer baskets than this in its block, an extension is infrequent whatever the other blocks hold. #}
{% macro needed(baskets_in_block, min_count) -%}
greatest({{ min_count }} - support_count + {{ baskets_in_block }}::INTEGER, 1)::FLOAT
{%- endmacro %}

{# The pairs that level 2 keeps. Those of the commonest items come last, and every run stores them. #}
{% macro is_kept(min_count, first_top_item, item_count) -%}
total >= {{ min_count }} OR pair >= {{ first_top_item * item_count }}
{%- endmacro %}

{# An itemset's last item is sure if it is in every basket of the prefix. No extension by it needs counting. #}
{% macro is_sure() %}twin_id IS NOT DISTINCT FROM prefix_id{% endmacro %}

{# The rows of `pair_bitmaps` for the last items of a level. #}
{% macro last_item_bitmaps(pair_bitmaps, itemsets, are_few) -%}
{{ "(SELECT * FROM %s SEMI JOIN %s USING (first_slot))" % (pair_bitmaps, itemsets) if are_few else pair_bitmaps }}
{%- endmacro %}
