"""The small process that owns the way to the robots, and stops them if the coach cannot."""
