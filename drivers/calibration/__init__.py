"""Measuring kicks, the ball and latency, and writing them as settings."""
