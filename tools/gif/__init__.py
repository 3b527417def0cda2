"""`coach gif`: part of a recording as an animation."""
