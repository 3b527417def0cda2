"""What `roamer` and `camper` share: moves that look no further than the next cell."""

from collections.abc import Iterable
from random import Random

from coach.drones.bots.tree import PriorityTree
from coach.drones.grid import LEFT_OF, RIGHT_OF, STEP, Action, Cell, manhattan
from coach.drones.knowledge import Mark
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings, ReflexSettings

TURNS = (Action.LEFT, Action.RIGHT)


class ReflexBot(PriorityTree):
    def __init__(self, settings: DroneSettings, random: Random, reflexes: ReflexSettings) -> None:
        super().__init__(settings, random)
        self.reflexes = reflexes
        self.target: Cell | None = None
        self.retreat: list[Action] = []  # what is left of an about-turn
        self.dodge_until = -1
        self._misses = 0

    def decide(self, percept: Percept) -> Action | None:
        missed = self.last_action is Action.SHOOT and not percept.hit
        self._misses = self._misses + 1 if missed else 0
        return super().decide(percept)

    def path(self) -> list[Cell]:
        return [self.target] if self.target else []

    def on_wanted_item(self) -> bool:
        now = self.percept
        return now.gold or (now.power_up and now.energy < self.reflexes.top_up_below)

    def weak(self) -> bool:
        return self.percept.energy < self.reflexes.weak_below

    def can_attack(self) -> bool:
        now, limits = self.percept, self.reflexes
        strong = now.energy > limits.attack_above
        return bool(now.enemy) and strong and self._misses < limits.max_misses

    def dodging(self, alarmed: bool) -> bool:
        """Whether a dodge is under way. An alarm starts one."""
        if alarmed:
            self.dodge_until = self.percept.tick + self.reflexes.dodge_ticks
        return self.percept.tick <= self.dodge_until

    def about_turn(self) -> Action:
        if not self.retreat:
            self.retreat = [Action.LEFT] * 2 + [Action.FORWARD] * self.reflexes.retreat_steps
        return self.retreat.pop(0)

    def explore(self) -> Action:
        self.target = None
        marks = self.marks_around()
        if marks[Action.FORWARD] is Mark.UNVISITED:
            return Action.FORWARD
        if sides := [turn for turn in TURNS if marks[turn] is Mark.UNVISITED]:
            return self.random.choice(sides)
        return self.random.choice(TURNS) if marks[Action.FORWARD] is Mark.WALL else Action.FORWARD

    def approach(self, target: Cell) -> Action | None:
        self.target = target
        distance = manhattan(self.percept.cell, target)
        if not distance:
            return None
        marks = self.knowledge.marks
        ways = {way: cell for way, cell in self._around().items() if marks[cell] is not Mark.WALL}
        nearer = [way for way, cell in ways.items() if manhattan(cell, target) < distance]
        return next(iter(nearer or ways), None)

    def nearest(self, spots: Iterable[Cell]) -> Cell | None:
        return min(spots, key=lambda spot: manhattan(spot, self.percept.cell), default=None)

    def stray(self, avoiding: tuple[Mark, ...]) -> Action:
        marks = self.marks_around()
        clear = marks[Action.FORWARD] not in avoiding
        if clear and self.random.random() < self.reflexes.wander_forward:
            return Action.FORWARD
        return self.random.choice([turn for turn in TURNS if marks[turn] not in avoiding] or TURNS)

    def marks_around(self) -> dict[Action, Mark]:
        marks = self.knowledge.marks
        return {way: marks[cell] for way, cell in self._around().items()}

    def _around(self) -> dict[Action, Cell]:
        cell, heading = self.percept.cell, self.percept.heading
        return {
            Action.FORWARD: cell + STEP[heading],
            Action.LEFT: cell + STEP[LEFT_OF[heading]],
            Action.RIGHT: cell + STEP[RIGHT_OF[heading]],
            Action.BACKWARD: cell - STEP[heading],
        }
