"""Lines, as baskets of small integers."""
