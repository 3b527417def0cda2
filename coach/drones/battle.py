"""A match between bots in one process, on simulated time."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from coach.drones.arena import Arena
from coach.drones.bot import Bot
from coach.drones.maps import Map
from coach.drones.settings import DroneSettings


class Battle:
    def __init__(
        self,
        settings: DroneSettings,
        terrain: Map,
        seed: int,
        names: Sequence[str],
        bots: Mapping[int, Bot],
    ) -> None:
        """`bots` are keyed by their place in `names`. A name without a bot has forfeited."""
        self.settings, self.names, self.bots = settings, names, bots
        self.arena = Arena(settings, terrain, seed)
        self.drones = [self.arena.spawn() for _ in names]
        for seat, drone in enumerate(self.drones):
            if seat not in bots:
                self.arena.remove(drone, "left")

    @property
    def over(self) -> bool:
        return self.arena.tick >= self.settings.rules.game_ticks or not self.arena.alive

    def step(
        self,
        before_bot: Callable[[int], None] = lambda seat: None,
        after_bots: Callable[[], None] = lambda: None,
    ) -> None:
        """Play one tick. The callbacks let a caller know whose code is running."""
        arena, actions = self.arena, {}
        for seat, bot in self.bots.items():
            drone = self.drones[seat]
            if not drone.fate:
                before_bot(seat)
                if action := bot.step(arena.observe(drone)):
                    actions[drone] = action
        after_bots()
        arena.resolve(actions)
        arena.tick += 1

    def result(self) -> dict[str, Any]:
        return {
            "scores": [drone.score for drone in self.drones],
            "kills": [drone.kills for drone in self.drones],
            "fates": [drone.fate for drone in self.drones],
        }
