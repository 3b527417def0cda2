"""Pausing, rewinding and playing on from any moment, behind the field view's window."""
