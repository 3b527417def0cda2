"""`ace`: infers hazards, times its rounds to respawns, and explores in the time between."""

from collections.abc import Iterable
from random import Random

from coach.rule_table import Rule
from tools.drones.bots.atlas import Atlas
from tools.drones.bots.fight import Fight
from tools.drones.bots.inference import Inference
from tools.drones.bots.tour import Spot, best_tour
from tools.drones.bots.tree import PriorityTree, always
from tools.drones.flood import FAR, by_distance
from tools.drones.grid import Action, Cell
from tools.drones.percept import Percept
from tools.drones.settings import DroneSettings

REPLAN_TICKS = 25
FEW_SPOTS = 4


class Ace(PriorityTree):
    knowledge: Inference

    def __init__(self, settings: DroneSettings, random: Random) -> None:
        super().__init__(settings, random)
        self.knowledge = Inference(settings)
        self.limits = settings.ace
        self.atlas = Atlas(self.knowledge)
        self.values: dict[Cell, int] = {}  # learnt from the score, as coins and rings look alike
        self.tour: tuple[Cell, ...] = ()
        self._goal: Cell | None = None
        self._replan_at = self._score = 0
        self.fight = Fight(settings)
        self._frontier: tuple[int, Cell] | None = None

    def decide(self, percept: Percept) -> Action | None:
        gain, self._score = percept.score - self._score, percept.score
        if self.last_action is Action.PICK_UP and gain > 0:
            self.values[percept.cell] = gain
        self.fight.update(percept, self.last_action)
        self.atlas.update(percept)
        return super().decide(percept)

    def path(self) -> list[Cell]:
        return self.atlas.path(self._goal) if self._goal else []

    def on_wanted_item(self) -> bool:
        now = self.percept
        return now.gold or (now.power_up and now.energy < self.settings.rules.energy)

    def can_attack(self) -> bool:
        return self.fight.worth_a_shot(self.percept)

    def under_fire(self) -> bool:
        return self.percept.damaged

    def can_recharge(self) -> bool:
        return self.percept.energy < self.limits.recharge_below and bool(self._power_up())

    def just_escaped(self) -> bool:
        return self.percept.tick <= self.fight.hide_until

    def on_a_trail(self) -> bool:
        now = self.percept
        return now.tick <= self.fight.chase_until and now.energy >= self.limits.chase_from

    def gold_is_due(self) -> bool:
        now, gold = self.percept, self.knowledge.gold
        if now.tick >= self._replan_at or (now.cell in gold and self.last_action):
            self._plan()
        if not self.tour:
            return False
        spot = self.tour[0]
        distance = self.atlas.distance(spot)
        if distance + 2 < gold[spot] - now.tick:
            return False
        return self._goal == spot or self._value(spot) > self._curiosity() * distance

    def can_explore(self) -> bool:
        return self._look_for_frontier() is not None

    def better_off_elsewhere(self) -> bool:
        return len(self.tour) < FEW_SPOTS and bool(self._nearest(self.knowledge.gambles()))

    def has_gold(self) -> bool:
        return bool(self.tour)

    def evade(self) -> Action:
        return self.fight.way_out(self.percept, self.knowledge.marks)

    def ambush(self) -> None:
        """The enemy was facing along the line that we left, so it is likely to pass."""

    def chase(self) -> Action:
        return self._go(self.fight.trail) or Action.LEFT

    def recharge(self) -> Action | None:
        return self._go(self._power_up())

    def collect(self) -> Action | None:
        return self._go(self.tour[0])

    def explore(self) -> Action | None:
        return self._go(self._frontier and self._frontier[1])

    def break_out(self) -> Action | None:
        return self._go(self._nearest(self.knowledge.gambles()))

    def wait(self) -> Action | None:
        """Shut in by breezes. An enemy seen on a cell would show that it is no pit."""
        return Action.LEFT if self.percept.steps else None

    RULES = (
        Rule(can_attack, PriorityTree.attack),
        Rule(under_fire, evade),
        Rule(on_wanted_item, PriorityTree.pick_up),
        Rule(just_escaped, ambush),
        Rule(on_a_trail, chase),
        Rule(can_recharge, recharge),
        Rule(gold_is_due, collect),
        Rule(can_explore, explore),
        Rule(better_off_elsewhere, break_out),
        Rule(has_gold, collect),
        Rule(always, wait),
    )

    def _go(self, goal: Cell | None) -> Action | None:
        self._goal = goal
        return self.atlas.towards(goal) if goal else None

    def _value(self, spot: Cell) -> float:
        points = self.settings.points
        return self.values.get(spot, (points.coin + points.ring) / 2)

    def _curiosity(self) -> float:
        time_left = max(1 - self.percept.tick / self.settings.rules.game_ticks, 0)
        frontier = self._look_for_frontier()
        return (
            self.limits.curiosity * time_left / (1 + frontier[0] / self.limits.reach)
            if frontier
            else 0.0
        )

    def _plan(self) -> None:
        now, atlas = self.percept.tick, self.atlas
        self._replan_at = now + REPLAN_TICKS
        spots = {
            cell: Spot(self._value(cell), ready - now, distance)
            for cell, ready in self.knowledge.gold.items()
            if (distance := atlas.distance(cell)) < FAR
        }
        self.tour = best_tour(spots, atlas.gaps(), self.limits.horizon_ticks)

    def _power_up(self) -> Cell | None:
        now = self.percept.tick
        return self._nearest(c for c, ready in self.knowledge.power_ups.items() if ready <= now)

    def _nearest(self, cells: Iterable[Cell]) -> Cell | None:
        now, goals = self.percept, sum(1 << cell for cell in cells)
        found = by_distance(self.knowledge.passable | goals, now.cell, now.heading, goals)
        return next((cell for _, cell in found), None)

    def _look_for_frontier(self) -> tuple[int, Cell] | None:
        """The nearest unvisited cell, after its distance."""
        now, known = self.percept, self.knowledge
        self._frontier = next(
            by_distance(known.passable, now.cell, now.heading, known.unvisited), None
        )
        return self._frontier
