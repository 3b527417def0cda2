"""Playing a match: the default command."""
