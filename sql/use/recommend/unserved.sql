-- One row per basket that no rule applies to, and item of the run that it holds.
SELECT basket_no, item_key
FROM (SELECT basket_no, unnest(codes) AS code FROM {{ baskets }} ANTI JOIN {{ best }} USING (basket_no)) JOIN {{ keys }} USING (code)
