-- One row per row of a listing, in its order, with the labels of the items that it is about.
SELECT *, {{ labels }} AS labels{{ ", NULL::VARCHAR AS segment" if not has_segments }}, row_number() OVER (ORDER BY {{ order | join(", ") }}) AS place
FROM {{ rows }}
