"""`roamer`: explores for a while, then walks greedily from one gold spot to the next."""

from random import Random

from coach.drones.bots.reflex import ReflexBot
from coach.drones.bots.tree import always
from coach.drones.grid import STEP, Action
from coach.drones.knowledge import Mark
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings
from coach.playbook.rule_table import Rule


class Roamer(ReflexBot):
    def __init__(self, settings: DroneSettings, random: Random) -> None:
        super().__init__(settings, random, settings.roamer)
        self.limits = settings.roamer
        self._actions = self._ticks_on_target = 0
        self._wander_until = -1

    def decide(self, percept: Percept) -> Action | None:
        before = self.target
        action = super().decide(percept)
        self._actions += action is not None
        same = self.target is not None and self.target == before
        self._ticks_on_target = self._ticks_on_target + 1 if same else int(self.target is not None)
        return action

    def near_hazard(self) -> bool:
        cell, step, marks = self.percept.cell, STEP[self.percept.heading], self.knowledge.marks
        return bool(self.retreat) or Mark.SUSPECT in (marks[cell + step], marks[cell - step])

    def losing_a_fight(self) -> bool:
        now = self.percept
        winning = now.hit and now.energy > self.limits.stand_ground_above
        return self.dodging(now.damaged and not winning)

    def still_surveying(self) -> bool:
        few_spots = len(self.knowledge.gold) < self.limits.enough_spots
        return few_spots and self._actions < self.limits.enough_actions

    def stuck(self) -> bool:
        if self._ticks_on_target >= self.limits.stuck_ticks:
            self._wander_until = self.percept.tick + self.limits.unstick_ticks
        return self.percept.tick < self._wander_until

    def wander(self) -> Action:
        self.target = None
        return self.stray(avoiding=(Mark.WALL, Mark.SUSPECT))

    def recharge(self) -> Action | None:
        spot = self.nearest(self.knowledge.power_ups)
        return self.approach(spot) if spot else self.explore()

    def collect(self) -> Action | None:
        now = self.percept.tick
        spot = self.nearest(spot for spot, tick in self.knowledge.gold.items() if tick <= now)
        return self.approach(spot) if spot else self.explore()

    RULES = (
        Rule(ReflexBot.on_wanted_item, ReflexBot.pick_up),
        Rule(near_hazard, ReflexBot.about_turn),
        Rule(losing_a_fight, wander),
        Rule(ReflexBot.weak, recharge),
        Rule(ReflexBot.can_attack, ReflexBot.attack),
        Rule(still_surveying, ReflexBot.explore),
        Rule(stuck, wander),
        Rule(always, collect),
    )
