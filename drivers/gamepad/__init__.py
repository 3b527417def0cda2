"""Gamepads: `device` reads them through SDL, and `controls` turns buttons into inputs."""
