"""Anything a user has, as one relation of (basket_id, item) lines."""
