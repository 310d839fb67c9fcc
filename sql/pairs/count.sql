{% from "macros.sql" import in_batch %}
-- One row per frequent pair: the lines joined to their own baskets, counted.
WITH baskets AS NOT MATERIALIZED (
    SELECT * FROM {{ baskets }}
), baskets_of_item AS (
    -- With an item's lines together, the counters in use at any moment stay in the processor's cache.
    SELECT item_id, list(basket_no) AS basket_nos
    FROM (SELECT basket_no, unnest(item_ids) AS item_id FROM baskets)
    WHERE {{ in_batch("item_id", batch, batches) }}
    GROUP BY item_id
), first_lines AS (
    SELECT item_id, unnest(basket_nos) AS basket_no FROM baskets_of_item
), occurrences AS (
{% include "pairs/occurrences.sql" %}

), counts AS (
    SELECT pair, count(*) AS support_count FROM occurrences GROUP BY pair
)
{% include "pairs/frequent.sql" %}
