"""Keeps a table of lines in step with its source, night after night."""
