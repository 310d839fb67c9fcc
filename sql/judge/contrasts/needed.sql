-- The same itemsets, with their counts where those are known.
SELECT segment_id, codes, support_count
FROM (
{% include "judge/contrasts/itemsets.sql" %}

)
LEFT JOIN {{ known }} USING (segment_id, codes)
