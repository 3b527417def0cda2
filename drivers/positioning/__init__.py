"""Training and evaluating the positioning agents."""
