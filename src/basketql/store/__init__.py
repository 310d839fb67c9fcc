"""The stored runs: their tables, saving a run, and reading runs back."""
