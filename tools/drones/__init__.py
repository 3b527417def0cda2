"""The drone battle: a grid game for teaching state machines and path finding."""
