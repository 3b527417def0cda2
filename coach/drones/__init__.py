"""The drone battle's rules and bots. See docs/drones.md."""
