"""Decisions: the world model, tracking, the referee's state, motion, skills and strategies."""
