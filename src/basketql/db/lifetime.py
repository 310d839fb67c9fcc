"""Whether the process ends with the command. Freeing a large database piece by piece is then a waste of time."""

# What the operating system is left to free. It is None in a caller's process.
abandoned: list[object] | None = None
