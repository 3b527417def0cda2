"""Three simple opponents from the Soccerbots game. Their numbers are metres on its table."""
