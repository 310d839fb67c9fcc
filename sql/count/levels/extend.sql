{% if bitmaps %}
{% include "count/levels/count.sql" %}

{% endif %}
{% if bitmaps and any_implied %}
UNION ALL
{% endif %}
{% if any_implied %}
{% include "count/levels/implied.sql" %}
{% endif %}

-- Ids follow the order of the rows. Sorted, they are the same in every run, and siblings lie together.
ORDER BY prefix_id, item_id
