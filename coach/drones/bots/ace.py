"""`ace`: infers hazards, times its rounds to respawns, and explores in the time between."""

from random import Random

from coach.drones.bots.fight import Fight
from coach.drones.bots.inference import Inference
from coach.drones.bots.routes import Routes
from coach.drones.bots.tour import Spot, best_tour
from coach.drones.bots.tree import PriorityTree, always
from coach.drones.flood import FAR, bits, by_distance
from coach.drones.grid import Action, Cell
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings
from coach.playbook.rule_table import Rule

REPLAN_TICKS = 25
SPARE_TICKS = 2  # it sets out this much before it must
FEW_SPOTS = 4  # shut in with fewer, it tries a teleporter


class Ace(PriorityTree):
    knowledge: Inference

    def __init__(self, settings: DroneSettings, random: Random) -> None:
        super().__init__(settings, random)
        self.knowledge = Inference(settings)
        self.limits = settings.ace
        self.routes = Routes(self.knowledge)
        self.values: dict[Cell, int] = {}  # learnt from the score, as coins and rings look alike
        self.tour: tuple[Cell, ...] = ()
        self._goal: Cell | None = None
        self._replan_at = self._score = 0
        self.fight = Fight(settings)

    def decide(self, percept: Percept) -> Action | None:
        gain, self._score = percept.score - self._score, percept.score
        if self.last_action is Action.PICK_UP and gain > 0:
            self.values[percept.cell] = gain
        self.fight.update(percept)
        self.routes.update(percept)
        return super().decide(percept)

    def path(self) -> list[Cell]:
        return self.routes.path(self._goal) if self._goal else []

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
        distance = self.routes.distance(spot)
        if distance + SPARE_TICKS < gold[spot] - now.tick:
            return False
        return self._goal == spot or self._value(spot) > self._curiosity() * distance

    def can_explore(self) -> bool:
        return self._frontier() is not None

    def better_off_elsewhere(self) -> bool:
        return len(self.tour) < FEW_SPOTS and bool(self._teleporter())

    def has_gold(self) -> bool:
        return bool(self.tour)

    def evade(self) -> Action:
        return self.fight.way_out(self.percept, self.knowledge.marks)

    def ambush(self) -> Action | None:
        """Face the line of fire that we left, since the enemy is likely to come along it."""
        return self.fight.face_the_line(self.percept)

    def chase(self) -> Action:
        return self._go(self.fight.trail) or Action.LEFT

    def recharge(self) -> Action | None:
        return self._go(self._power_up())

    def collect(self) -> Action | None:
        return self._go(self.tour[0])

    def explore(self) -> Action | None:
        return self._go(self._frontier())

    def break_out(self) -> Action | None:
        return self._go(self._teleporter())

    def wait(self) -> Action | None:
        """With no safe cell left, look for an enemy: the cell that it stands on is no pit."""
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
        return self.routes.towards(goal) if goal else None

    def _value(self, spot: Cell) -> float:
        points = self.settings.points
        return self.values.get(spot, (points.coin + points.ring) / 2)

    def _curiosity(self) -> float:
        """What a tick of exploring is worth: less as time runs out, or if it is far to go."""
        time_left = max(1 - self.percept.tick / self.settings.rules.game_ticks, 0)
        distance, _ = self._nearest(self.knowledge.unvisited)
        return self.limits.curiosity * time_left / (1 + distance / self.limits.reach)

    def _plan(self) -> None:
        now, routes = self.percept.tick, self.routes
        self._replan_at = now + REPLAN_TICKS
        spots = {
            cell: Spot(self._value(cell), ready - now, distance)
            for cell, ready in self.knowledge.gold.items()
            if (distance := routes.distance(cell)) < FAR
        }
        self.tour = best_tour(spots, routes.gaps(), self.limits.horizon_ticks)

    def _power_up(self) -> Cell | None:
        spots = self.knowledge.power_ups
        return self._nearest(bits(c for c in spots if spots[c] <= self.percept.tick))[1]

    def _frontier(self) -> Cell | None:
        return self._nearest(self.knowledge.unvisited)[1]

    def _teleporter(self) -> Cell | None:
        return self._nearest(bits(self.knowledge.possible_teleporters()))[1]

    def _nearest(self, goals: int) -> tuple[int, Cell | None]:
        now, passable = self.percept, self.knowledge.passable | goals
        return next(by_distance(passable, now.cell, now.heading, goals), (FAR, None))
