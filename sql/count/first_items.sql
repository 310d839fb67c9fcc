-- One row per first item that has a cell left in the sieve.
SELECT DISTINCT stretch.* FROM {{ sieve }} ASOF JOIN {{ stretches }} AS stretch ON cell >= first_cell
