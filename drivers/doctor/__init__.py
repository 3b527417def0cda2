"""Checking a set-up, and bringing up a new robot."""
