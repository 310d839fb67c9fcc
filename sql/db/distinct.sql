-- One row per distinct value{{ ", in order" if most | default(0) }}.
SELECT DISTINCT {{ value }} FROM {{ rows }}{{ " ORDER BY 1 LIMIT %d" % most if most | default(0) }}
