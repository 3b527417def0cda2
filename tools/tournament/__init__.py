"""`coach tournament`: seeded round robins between strategies."""
