"""`coach positioning`."""
