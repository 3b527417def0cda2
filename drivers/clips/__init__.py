"""Saving a stretch of a recording as an animation."""
