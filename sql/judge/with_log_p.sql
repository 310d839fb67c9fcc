-- The rows, each with the logarithm of the p-value of its 2x2 table.
SELECT row.*, p.log_p AS {{ name }}
FROM {{ rows }} AS row
JOIN {{ log_ps }} AS p
  ON p.together = {{ counts.both }} AND p.fewer = least({{ counts.antecedent }}, {{ counts.consequent }})
 AND p.more = greatest({{ counts.antecedent }}, {{ counts.consequent }}) AND p.total = {{ counts.baskets }}
