"""`camper`: finds one gold spot and stands on it."""

from random import Random

from coach.drones.bots.reflex import ReflexBot
from coach.drones.bots.tree import always
from coach.drones.grid import Action
from coach.drones.settings import DroneSettings
from coach.playbook.rule_table import Rule


class Camper(ReflexBot):
    def __init__(self, settings: DroneSettings, random: Random) -> None:
        super().__init__(settings, random, settings.camper)

    def near_hazard(self) -> bool:
        return bool(self.retreat) or self.percept.breeze or self.percept.flash

    def under_fire(self) -> bool:
        return self.dodging(self.percept.damaged)

    def knows_no_gold(self) -> bool:
        return not self.knowledge.gold

    def wander(self) -> Action:
        self.target = None
        return self.stray(avoiding=())

    def camp(self) -> Action | None:
        spot = self.nearest(self.knowledge.gold)
        return self.approach(spot) if spot else None

    RULES = (
        Rule(ReflexBot.on_wanted_item, ReflexBot.pick_up),
        Rule(near_hazard, ReflexBot.about_turn),
        Rule(under_fire, wander),
        Rule(ReflexBot.weak, wander),
        Rule(ReflexBot.can_attack, ReflexBot.attack),
        Rule(knows_no_gold, ReflexBot.explore),
        Rule(always, camp),
    )
