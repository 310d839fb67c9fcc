"""The stored runs: their tables, and how a run is saved, found and dropped."""
