"""Takes a run through its stages."""
