"""`coach drones`."""
