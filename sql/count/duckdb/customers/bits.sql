-- One row per bit that is set in a piece of a word.
SELECT piece, bit FROM range(1, {{ 2 ** piece_bits }}) AS pieces (piece), range({{ piece_bits }}) AS bits (bit) WHERE piece >> bit & 1 = 1
