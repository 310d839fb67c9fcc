"""What can be done with runs and baskets: list, explain, recommend, compare, profile and report."""
