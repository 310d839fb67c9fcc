"""Apriori as a sequence of templates: encode, count pairs, grow levels, make rules."""
