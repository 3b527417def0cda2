"""Line-ups against their kick-offs, corners and free kicks. The other robots mark as usual."""

from collections.abc import Mapping

from coach.model.geometry import Vec
from coach.model.world import World
from coach.plays.play import Play
from coach.referee.state import Phase
from coach.set_pieces import before_ball

_FEWEST = 4  # robots, for one to be spared from marking
_CORNER = -0.75  # half lengths


class _LineUp(Play):
    ours, patience, worth = False, 15.0, 0.4

    def applies(self, world: World) -> bool:
        return len(world.ours) >= _FEWEST

    def rating(self, world: World) -> float:
        return self.worth


class HighLine(_LineUp):
    """Meet their wingers near the halfway line."""

    restart = Phase.KICKOFF

    def line_up(self, world: World) -> Mapping[str, Vec]:
        return {
            "left": self.at(-0.2, 0.55),
            "right": self.at(-0.2, -0.55),
            "back": self.at(-0.7, 0),
        }


class LowBlock(_LineUp):
    """Leave no room behind us."""

    restart = Phase.KICKOFF

    def line_up(self, world: World) -> Mapping[str, Vec]:
        return {"left": self.at(-0.5, 0.4), "right": self.at(-0.5, -0.4), "back": self.at(-0.7, 0)}


class ManToMan(_LineUp):
    """Nobody at the ball, so that every opponent can be marked."""

    def applies(self, world: World) -> bool:
        return super().applies(world) and self.spot.x < 0

    def rating(self, world: World) -> float:
        attackers = sum(robot.position.x < 0 for robot in world.theirs)
        return 0.5 if attackers >= len(world.ours) - 2 else 0.3


class Screen(_LineUp):
    """One robot as near the ball as the rules allow, in the way of a direct shot."""

    def applies(self, world: World) -> bool:
        return super().applies(world) and self.spot.x > _CORNER * self.field.half_length

    def line_up(self, world: World) -> Mapping[str, Vec]:
        return {"blocker": before_ball(world, self.spot, self.field.our_goal)}


class CutTheCross(_LineUp):
    """The same, but in the way of a pass to the front of our area."""

    def line_up(self, world: World) -> Mapping[str, Vec]:
        return {"blocker": before_ball(world, self.spot, self.at(-0.55, -0.15))}


class GuardTheMiddle(_LineUp):
    """One robot holds the zone into which corners are cut back."""

    def applies(self, world: World) -> bool:
        return super().applies(world) and self.spot.x <= _CORNER * self.field.half_length

    def line_up(self, world: World) -> Mapping[str, Vec]:
        return {"sweeper": self.at(-0.6, 0.15)}


DEFENDING = (HighLine, LowBlock, ManToMan, Screen, CutTheCross, GuardTheMiddle)
