"""`planner`: a priority tree over A*, exploring around its gold and fleeing when shot."""

from collections import deque
from collections.abc import Iterable, Mapping
from random import Random
from statistics import fmean

from coach.drones.astar import Leg, Pose, find_route
from coach.drones.bots.tree import PriorityTree, always
from coach.drones.flood import bits, by_distance, members
from coach.drones.grid import LEFT_OF, STEP, Action, Cell, euclidean, manhattan, neighbours, xy
from coach.drones.knowledge import Mark
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings
from coach.playbook.rule_table import Rule


class Planner(PriorityTree):
    def __init__(self, settings: DroneSettings, random: Random) -> None:
        super().__init__(settings, random)
        self.limits = settings.planner
        self.target: Cell | None = None
        self.unsafe: dict[Cell, int] = {}  # until which tick
        self._route: deque[Leg] = deque()
        self._expected: Cell | None = None
        self._spawn: Cell | None = None
        self._shots = 0
        self._flee_until = -1
        self._stranded: object = None  # what it knew when it last found nothing to explore

    def decide(self, percept: Percept) -> Action | None:
        self._spawn = self._spawn or percept.cell
        self._shots = self._shots + 1 if self.last_action is Action.SHOOT else 0
        if self._hazards_changed(percept) or percept.cell != self._expected:
            self._route.clear()
        action = super().decide(percept)
        if action in (Action.PICK_UP, Action.SHOOT):
            self._forget_target()
        return action

    def path(self) -> list[Cell]:
        return [leg.cell for leg in self._route]

    def on_gold(self) -> bool:
        return self.percept.gold

    def on_needed_power_up(self) -> bool:
        return self.percept.power_up and self.percept.energy < self.limits.top_up_below

    def in_flight(self) -> bool:
        return self.percept.tick <= self._flee_until

    def can_attack(self) -> bool:
        now, limits = self.percept, self.limits
        if not now.enemy or self._shots >= limits.max_shots or now.energy <= limits.attack_above:
            return False
        between = (now.cell + n * STEP[now.heading] for n in range(1, now.enemy))
        return all(self.knowledge.marks[cell] is not Mark.WALL for cell in between)

    def ambushed(self) -> bool:
        return self.percept.damaged and not self.percept.enemy

    def outmatched(self) -> bool:
        now = self.percept
        return bool(now.enemy or now.steps) and now.energy < self.limits.flee_below

    def low_on_energy(self) -> bool:
        return self.percept.energy < self.limits.recharge_below

    def gold_is_ready(self) -> bool:
        gold = self.knowledge.gold
        return bool(gold) and min(gold.values()) <= self.percept.tick

    def flee(self) -> Action | None:
        now = self.percept
        if not self.in_flight():
            self._flee_until = now.tick + self.limits.flight_ticks
            self._forget_target()
        if self.target == now.cell:
            self.target = None
        if self.target is None and (now.damaged or now.enemy):
            side, ahead = STEP[LEFT_OF[now.heading]], STEP[now.heading]
            refuges = (
                now.cell + a * side + b * ahead for a in (-3, -2, 2, 3) for b in range(-2, 3)
            )
            self.target = self._nearest(refuges)
            return self._travel() or Action.SHOOT
        return self._travel() or (Action.LEFT if now.steps else None)

    def collect(self) -> Action | None:
        self._aim_at_ready(self.knowledge.gold)
        return self._travel()

    def recharge(self) -> Action | None:
        spots = self.knowledge.power_ups
        if self._aim_at_ready(spots):
            return self._travel()
        nearest = min(spots, key=lambda spot: manhattan(spot, self.percept.cell), default=None)
        return self._explore_around([nearest] if nearest else self.knowledge.gold)

    def explore(self) -> Action | None:
        return self._explore_around(self.knowledge.gold)

    RULES = (
        Rule(on_gold, PriorityTree.pick_up),
        Rule(on_needed_power_up, PriorityTree.pick_up),
        Rule(in_flight, flee),
        Rule(can_attack, PriorityTree.attack),
        Rule(ambushed, flee),
        Rule(outmatched, flee),
        Rule(low_on_energy, recharge),
        Rule(gold_is_ready, collect),
        Rule(always, explore),
    )

    @property
    def _pose(self) -> Pose:
        return self.percept.cell, self.percept.heading

    def _hazards_changed(self, percept: Percept) -> bool:
        expired = [cell for cell, until in self.unsafe.items() if until <= percept.tick]
        for cell in expired:
            del self.unsafe[cell]
        if percept.damaged:
            until = percept.tick + self.limits.unsafe_ticks
            self.unsafe.update(dict.fromkeys((percept.cell, *neighbours(percept.cell)), until))
        return percept.damaged or bool(expired)

    def _forget_target(self) -> None:
        self.target = None
        self._route.clear()

    def _nearest(self, cells: Iterable[Cell]) -> Cell | None:
        found = by_distance(self.knowledge.passable, *self._pose, bits(cells))
        return next((cell for _, cell in found), None)

    def _aim_at_ready(self, spots: Mapping[Cell, int]) -> bool:
        """Keep the target while it is ready, or take the nearest that is."""
        ready = [spot for spot, tick in spots.items() if tick <= self.percept.tick]
        if ready and self.target not in ready:
            self._forget_target()
            self.target = self._nearest(ready)
        return bool(ready)

    def _explore_around(self, spots: Iterable[Cell]) -> Action | None:
        known = self.knowledge
        moved_on = self.state != self.previous_state
        if moved_on or self.target is None or known.marks[self.target] is not Mark.UNVISITED:
            self._forget_target()
            if self._stranded != (known.passable, known.unvisited):
                self.target = self._most_promising(list(spots) or [self._spawn or 0])
                self._stranded = None if self.target else (known.passable, known.unvisited)
        return self._travel()

    def _most_promising(self, spots: list[Cell]) -> Cell | None:
        """The unvisited cell with the least weighted distance to the focus plus path length."""
        xs, ys = zip(*map(xy, spots), strict=True)
        focus, known = (fmean(xs), fmean(ys)), self.knowledge
        weight = self.limits.focus_weight
        pull = {cell: weight * euclidean(cell, focus) for cell in members(known.unvisited)}
        least_pull = min(pull.values(), default=0.0)
        best, lowest = None, float("inf")
        for length, cell in by_distance(known.passable, *self._pose, known.unvisited):
            if length + least_pull >= lowest:
                break
            if length + pull[cell] < lowest:
                best, lowest = cell, length + pull[cell]
        return best

    def _travel(self) -> Action | None:
        if self.target is None:
            return None
        if not self._route:
            marks, unsafe = self.knowledge.marks, self.unsafe.keys()
            self._route.extend(
                find_route(marks, self._pose, self.target, unsafe, self.limits) or ()
            )
        if not self._route:
            self.target = None
            return None
        action, self._expected = self._route.popleft()
        return action
