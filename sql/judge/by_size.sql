-- One row per itemset: its baskets, and for each class of size those that are in it, and what it gains by the shift.
SELECT itemset_id, {% for part in parts %}{{ " + " if not loop.first }}n{{ loop.index0 }}{% endfor %} AS total
{% for class in classes %}
     , (0{% for whole, _ in parts %}{{ " + n%d" % loop.index0 if whole == class }}{% endfor %})::{{ count_type }} AS whole{{ class }}
     , (0{% for whole, shifted in parts %}{{ " + n%d" % loop.index0 if shifted == class != whole }}{{ " - n%d" % loop.index0 if whole == class != shifted }}{% endfor %})::{{ count_type }} AS gain{{ class }}
{% endfor %}
FROM {{ counts }}
