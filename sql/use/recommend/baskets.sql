-- One row per basket of a slice: the fingerprints of its items from the rarest, and what it need not be offered.
SELECT basket_no, list_transform(list_sort(list_distinct(list((item_id, fingerprint)) FILTER (item_id IS NOT NULL))), lambda pair: pair[2]) AS marks,
       coalesce(list(offer) FILTER (offer IS NOT NULL), []) AS held
FROM (SELECT basket_no, unnest(codes) AS code FROM {{ baskets }}) JOIN {{ codes }} USING (code)
GROUP BY basket_no
