"""Recordings in the league's log format."""
