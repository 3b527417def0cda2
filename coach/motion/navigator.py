"""What every way of navigating provides."""

from typing import Protocol

from coach.compliance.zones import Zones
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World


class Navigator(Protocol):
    def velocity(
        self, world: World, robot: Robot, intent: Intent, zones: Zones, moving: Vec, dt: float
    ) -> Vec:
        """The velocity for the next `dt` seconds. `moving` is the one last commanded."""
