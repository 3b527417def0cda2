"""Simple opponents: our own `wall`, and three from Soccerbots, in metres on its table."""
