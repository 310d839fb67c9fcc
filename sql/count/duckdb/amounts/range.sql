-- One row: the most decimals that a value needs, and the lowest and the highest value.
SELECT max(len(rtrim(split_part(value::VARCHAR, '.', 2), '0'))), min(value), max(value) FROM (SELECT DISTINCT value FROM {{ line_values }})
