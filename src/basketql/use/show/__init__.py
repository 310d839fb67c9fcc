"""Results as people see them, in a terminal or a notebook."""
