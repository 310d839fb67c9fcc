"""What a row is: a line, a basket, a row of flags or a record of attributes."""
