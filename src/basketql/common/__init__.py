"""What every stage shares: errors, measures, progress, results and wording."""
