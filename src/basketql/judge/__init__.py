"""Which rules to believe, and what they are worth."""
