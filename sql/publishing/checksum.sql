-- One row: a number that changes with the rows, and not with their order.
SELECT bit_xor(hash(row)) FROM ({{ rows }}) AS row
