"""Each option once, and its checked values."""
