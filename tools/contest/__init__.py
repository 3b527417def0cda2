"""Options and tables that `coach tournament` and `coach drones match` share."""
