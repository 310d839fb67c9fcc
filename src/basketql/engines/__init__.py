"""Runs statements. Knows nothing of baskets."""
