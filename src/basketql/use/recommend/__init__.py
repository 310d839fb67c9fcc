"""The best next items for baskets."""
