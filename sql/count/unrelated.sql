{% from "db/macros.sql" import packed %}
-- The new itemsets that hold no value with its ancestor. If both their parents are such, only the last two items can be.
SELECT new.*
FROM (
{% include "count/extend.sql" %}

) AS new
JOIN {{ itemsets }} AS a ON a.itemset_id = new.prefix_id
SEMI JOIN {{ itemsets }} AS b ON {{ packed("b.prefix_id", "b.item_id") }} = {{ packed("a.prefix_id", "new.item_id") }}
ANTI JOIN {{ relatives }} ON pair = {{ packed("a.item_id", "new.item_id") }}
ORDER BY new.prefix_id, new.item_id
