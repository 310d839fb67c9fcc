"""Apriori: frequent itemsets level by level, and their rules, within the limits."""
