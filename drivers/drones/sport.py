"""The drone battle, for the batch runner."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from random import Random
from typing import Any

from coach.drones.battle import Battle
from coach.drones.bot import Bot
from coach.drones.maps import Map, random_map
from coach.drones.settings import DroneSettings
from drivers.batch.sport import Job, Result
from drivers.batch.turns import Turns
from drivers.drones.files import bot_class


@dataclass(frozen=True)
class DroneSport:
    settings: DroneSettings
    terrain: Map | None  # None: each seed has its own
    bots: Mapping[str, str]  # what to load, by name
    code = ("coach/drones", "drivers/drones")

    def rules(self) -> dict[str, Any]:
        terrain = self.terrain and [self.terrain.width, *self.terrain.tiles.items()]
        return {"settings": self.settings.model_dump(), "map": terrain}

    def admit(self, entrant: str) -> type[Bot]:
        return bot_class(self.bots[entrant])

    def start(self, job: Job, turns: Turns, forfeited: Set[int] = frozenset()) -> Battle:
        bots = {}
        for seat, name in enumerate(job.entrants):
            if seat not in forfeited:
                turns.begin(seat, setting_up=True)
                bots[seat] = self.admit(name)(self.settings, Random(f"{job.seed} {seat}"))
        turns.end()
        terrain = self.terrain or random_map(self.settings.map, job.seed)
        return Battle(self.settings, terrain, job.seed, job.entrants, bots)

    def play(self, job: Job, turns: Turns, forfeited: Set[int]) -> Result:
        battle = self.start(job, turns, forfeited)
        while not battle.over:
            battle.step(turns.begin, turns.end)
        return battle.result()
