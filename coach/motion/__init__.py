"""From an intent to a velocity: two ways to navigate, and what they share."""
