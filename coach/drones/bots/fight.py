"""What `ace` remembers of a fight, and how it gets out of the line of fire."""

from collections.abc import Sequence

from coach.drones.grid import LEFT_OF, STEP, Action, Cell
from coach.drones.knowledge import PASSABLE, Mark
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings


class Fight:
    def __init__(self, settings: DroneSettings) -> None:
        self._rules, self._limits = settings.rules, settings.ace
        self.trail: Cell | None = None  # where the enemy was last seen
        self.chase_until = self.hide_until = -1
        self._enemy_energy = self._rules.energy  # at most
        self._in_line = self._heard = False
        self._cell = self._shot_at = 0

    def update(self, now: Percept) -> None:
        if now.tick > max(self.chase_until, self.hide_until):
            self._enemy_energy = self._rules.energy
        if now.hit:
            self._enemy_energy -= self._rules.damage
        if now.enemy:
            self.trail = now.cell + now.enemy * STEP[now.heading]
            self.chase_until = now.tick + now.enemy + self._limits.chase_ticks
        elif now.steps and not self._heard:
            self.chase_until = max(self.chase_until, now.tick + self._limits.chase_ticks)
        elif now.cell == self.trail:
            self.trail = None
        if now.damaged:
            self.hide_until = now.tick + self._limits.hide_ticks
            self._shot_at = self._cell
        # After a step we are either out of the line already, or moving along it.
        self._in_line = bool(now.enemy) or now.cell != self._cell
        self._cell, self._heard = now.cell, now.steps

    def worth_a_shot(self, now: Percept) -> bool:
        """Whether to shoot. Under fire, only while it has as much energy as the enemy."""
        if not now.damaged:
            return bool(now.enemy) or now.hit
        ahead = now.energy >= self._enemy_energy
        untried = self._enemy_energy == self._rules.energy and now.energy >= self._limits.try_from
        return bool(now.enemy) and (ahead or untried) and now.energy > self._limits.attack_above

    def face_the_line(self, now: Percept) -> Action | None:
        offset = self._shot_at - now.cell
        if offset not in STEP or offset == STEP[now.heading]:
            return None
        return Action.LEFT if offset == STEP[LEFT_OF[now.heading]] else Action.RIGHT

    def way_out(self, now: Percept, marks: Sequence[Mark]) -> Action:
        """Backward if it can, so that it faces the enemy's line afterwards."""
        left, ahead = STEP[LEFT_OF[now.heading]], STEP[now.heading]
        turns = {Action.RIGHT: left, Action.LEFT: -left}
        moves = {Action.BACKWARD: -ahead, Action.FORWARD: ahead}
        for ways in (turns, moves) if self._in_line else (moves, turns):
            for wanted in PASSABLE:
                for action, step in ways.items():
                    if marks[now.cell + step] is wanted:
                        return action
        return Action.SHOOT if now.enemy else Action.LEFT
