"""Many seeded matches of any game: running them, saving them and ranking the entrants."""
