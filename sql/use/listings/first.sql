-- One row per row of a listing that meets the condition, in order, as far as the limit.
SELECT {{ columns }} FROM (
{{ rows }}
)
{% if where %}
WHERE {{ where }}
{% endif %}
{{ "ORDER BY " if order }}{{ order | join(", ") }}{{ " LIMIT %d" % limit if limit is not none }}
