"""Plain values: geometry, the scene, a team's world, intents and inputs."""
