"""One rule in detail."""
