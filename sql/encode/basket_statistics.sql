{% set size = dialect.size ~ "(item_ids)" %}
{% set pairs = "%s::BIGINT * (%s - 1) %s 2" % (size, size, dialect.div) %}
-- One row: what the frequent baskets say about the work on level 2.
SELECT coalesce(sum({{ pairs }}), 0) AS pair_occurrences,
       coalesce(max({{ size }}), 0) AS largest_basket,
       count(*) FILTER (WHERE {{ size }} > {{ giant_size }}) AS giant_baskets,
       coalesce({{ "ceil(sum((%s) / min_count))" % pairs if is_segmented else "sum(%s) %s %d" % (pairs, dialect.div, min_count) }}, 0)::BIGINT AS most_pairs
FROM {{ baskets }}
