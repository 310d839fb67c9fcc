{% from "macros.sql" import in_batch %}
-- One row per frequent pair: the lines joined to their own baskets, counted.
WITH first_lines AS (
    SELECT item_id, basket_no FROM {{ lines }} WHERE {{ in_batch("item_id", batch, batches) }}
), occurrences AS (
{% filter indent(4, true) %}{% include "pairs/occurrences.sql" %}{% endfilter %}

), counts AS (
    -- The remainder changes nothing. It proves the range of the key, so that few items can be counted in an array.
    SELECT {{ "pair::UINTEGER %% %d" % (item_count * item_count) if in_array else "pair" }} AS pair, count(*) AS support_count
    FROM occurrences
    GROUP BY ALL
)
{% include "pairs/frequent.sql" %}
