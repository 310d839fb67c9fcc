-- One row per distinct cell that has a digit and no word. A few others do not keep a column from being numbers.
SELECT * FROM (SELECT DISTINCT {{ name }}, regexp_full_match({{ name }}, '[^\pL<>#]*\d[^\pL<>#]*') AS is_numeric FROM {{ rows }} WHERE {{ name }} <> '')
QUALIFY is_numeric AND avg(is_numeric::INTEGER) OVER () > 0.7
