"""Where each Supporter goes: the `support` agent's cell, if it is of use and nobody else's."""

from math import copysign, inf

from coach.model.geometry import Vec, clamp
from coach.model.scene import Robot
from coach.playbook.situation import Situation
from coach.positioning.guide import Guide

_RETHINK = 0.3  # seconds that a supporter keeps its cell
# In half lengths of the field. The agent only asks for open lanes, which it also finds beside our
# own area and on their goal line, where no shot can score.
_REARMOST, _FOREMOST = -0.25, 0.7
_WING = Vec(0.4, 0.65)  # in half lengths and half widths


class SupportCells:
    def __init__(self, guide: Guide) -> None:
        self._guide = guide
        self._cells: dict[int, tuple[Vec, float]] = {}  # each robot's, and when it was chosen

    def of(self, situation: Situation, robot: Robot) -> Vec:
        cell, chosen = self._cells.get(robot.id, (robot.position, -inf))
        if situation.world.time - chosen > _RETHINK:
            cell = self._choose(situation, robot)
            self._cells[robot.id] = cell, situation.world.time
        return cell

    def _choose(self, situation: Situation, robot: Robot) -> Vec:
        """Ask the agent from where the robot is, then from either wing."""
        world, field, (x, y) = situation.world, situation.world.field, robot.position
        rear, front = _REARMOST * field.half_length, _FOREMOST * field.half_length
        taken = self._taken(situation, robot)
        in_the_way = [opponent.position for opponent in world.theirs] + taken
        wing = Vec(_WING.x * field.half_length, copysign(_WING.y * field.half_width, y))
        starts = Vec(clamp(x, rear, front), y), wing, Vec(wing.x, -wing.y)
        for start in starts:
            cell = self._guide.support(start, world.ball.position, in_the_way).target
            if rear <= cell.x <= front and cell not in taken:
                return cell
        return max(
            starts, key=lambda start: min(map(start.distance, [world.ball.position, *taken]))
        )

    def _taken(self, situation: Situation, robot: Robot) -> list[Vec]:
        carrier_id = situation.carrier.id if situation.carrier else None
        taken = [
            cell
            for number, (cell, chosen) in self._cells.items()
            if number not in (robot.id, carrier_id) and situation.world.time - chosen < 2 * _RETHINK
        ]
        intended = situation.intended_pass
        if intended and intended.receiver != robot.id:
            taken.append(intended.aim)
        return taken
