"""A page about a recorded match, or about a tournament's results."""
