"""A match between bots in one process, on simulated time."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from random import Random
from typing import Any

from coach.drones.arena import Arena
from coach.drones.bot import Bot
from coach.drones.bots import bot_class
from coach.drones.maps import Map, random_map
from coach.drones.settings import DroneSettings
from drivers.batch.game import Job, Result
from drivers.batch.turns import Turns


@dataclass(frozen=True)
class DroneGame:
    """The drone battle as the contest runner sees it."""

    settings: DroneSettings
    terrain: Map | None  # None: each seed has its own
    bots: Mapping[str, str]  # what to load, by name
    code = ("coach/drones", "drivers/batch")

    def rules(self) -> dict[str, Any]:
        terrain = self.terrain and [self.terrain.width, *self.terrain.tiles.items()]
        return {"settings": self.settings.model_dump(), "map": terrain}

    def admit(self, entrant: str) -> type[Bot]:
        return bot_class(self.bots[entrant])

    def play(self, job: Job, turns: Turns, forfeited: Set[int]) -> Result:
        battle = Battle(self, job, turns, forfeited)
        while not battle.over:
            battle.step()
        return battle.result()


class Battle:
    def __init__(
        self, game: DroneGame, job: Job, turns: Turns, forfeited: Set[int] = frozenset()
    ) -> None:
        self.settings, self.names = game.settings, job.entrants
        terrain = game.terrain or random_map(game.settings.map, job.seed)
        self.arena = Arena(game.settings, terrain, job.seed)
        self.drones = [self.arena.spawn() for _ in job.entrants]
        self.bots: dict[int, Bot] = {}
        self._turns = turns
        for seat, name in enumerate(job.entrants):
            if seat in forfeited:
                self.arena.remove(self.drones[seat], "left")
            else:
                turns.begin(seat, setting_up=True)
                self.bots[seat] = game.admit(name)(game.settings, Random(f"{job.seed} {seat}"))
        turns.end()

    @property
    def over(self) -> bool:
        return self.arena.tick >= self.settings.rules.game_ticks or not self.arena.alive

    def step(self) -> None:
        arena, actions = self.arena, {}
        for seat, bot in self.bots.items():
            drone = self.drones[seat]
            if not drone.fate:
                self._turns.begin(seat)
                if action := bot.step(arena.observe(drone)):
                    actions[drone] = action
        self._turns.end()
        arena.resolve(actions)
        arena.tick += 1

    def result(self) -> Result:
        return {
            "scores": [drone.score for drone in self.drones],
            "kills": [drone.kills for drone in self.drones],
            "fates": [drone.fate for drone in self.drones],
        }
