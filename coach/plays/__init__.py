"""Moves of several robots: the `Play` class, how one is chosen and run, and the set pieces."""
