-- One row: how many lines there are, whether any has no item, an item that holds a row of a file, and the items that differ only in letter case.
SELECT coalesce(sum(line_count), 0), bool_or(item IS NULL OR item::VARCHAR = ''), min(item::VARCHAR) FILTER (typeof(item) = 'VARCHAR' AND regexp_matches(item::VARCHAR, '\n.*[,;\t|]')),
       (SELECT list(item ORDER BY lower(item), item)
        FROM (SELECT item::VARCHAR AS item FROM {{ dictionary }} WHERE typeof(item) = 'VARCHAR'
              QUALIFY count(*) OVER (PARTITION BY lower(item::VARCHAR)) > 1))
FROM {{ dictionary }}
