"""Deciding when robots must stand still. See docs/safety.md."""
