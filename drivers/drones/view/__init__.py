"""A match in a window: the true map beside what one bot knows."""
