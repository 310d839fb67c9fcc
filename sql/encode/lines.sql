-- One row: how many lines there are, whether any has no item, and the items that differ only in letter case.
SELECT coalesce(sum(line_count), 0), bool_or(item IS NULL OR item::VARCHAR = ''),
       (SELECT list(item ORDER BY lower(item), item)
        FROM (SELECT item::VARCHAR AS item FROM {{ catalog }} WHERE typeof(item) = 'VARCHAR'
              QUALIFY count(*) OVER (PARTITION BY lower(item::VARCHAR)) > 1))
FROM {{ catalog }}
