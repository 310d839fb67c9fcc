"""Counts itemsets in baskets. How it does so is private to this package."""
