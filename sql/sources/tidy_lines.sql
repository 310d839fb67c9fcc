-- One row per line of a text file, with one spelling for each item. A spreadsheet's row of totals is no basket.
SELECT CASE WHEN item IS NULL AND regexp_full_match(basket_id::VARCHAR, '(?i)((grand |sub)?totals?|sum|summe|gesamt|合计|总计):?')
            THEN NULL ELSE basket_id END AS basket_id,
{% if respellings.rows %}
       coalesce(commonest, item::VARCHAR) AS item
FROM {{ lines }} LEFT JOIN {{ respellings }} USING (item)
{% else %}
       item
FROM {{ lines }}
{% endif %}
