"""A move of several robots, and the actions that it is made of."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.referee.state import Phase

TAKER = "taker"  # the part of the robot that is nearest the ball, in every play of ours
KEEPER = "keeper"  # the part that only the keeper is given


class Run(NamedTuple):
    """Go to a point, and stay there in later steps. Done when `within` metres of it."""

    point: Vec
    within: float = 0.25


class PassTo(NamedTuple):
    """Pass to another part at a point. It sets off first, and the kick is timed to meet it.

    Done when the pass is over. The ball is chipped if that rates better.
    """

    receiver: str
    point: Vec
    insist: bool = True  # False: if the pass is blocked, the strategy finds something better


class Shoot(NamedTuple):
    """Shoot at the best part of the goal: with the first touch, if the angle allows."""


class Improvise(NamedTuple):
    """Leave this touch to the strategy's attack. Done when the ball is on its way."""


Action = Run | PassTo | Shoot | Improvise | Intent  # any skill's intent lasts for its step
Step = Mapping[str, Action]  # by part


class Play:
    """A step ends with its action on the ball, or else when all its runs are done.

    Robots without a part play as usual, and so does everyone after the last step.
    """

    restart = Phase.FREE_KICK  # or KICKOFF or PENALTY; PLAY for a move in open play
    ours = True  # whose restart it is; in open play, who had the ball last
    patience = 8.0  # seconds from the referee's call, after which it is given up

    def __init__(self, world: World) -> None:
        self.field = world.field
        self.spot = world.game.spot or world.ball.position  # where the ball starts
        self.side = 1.0 if self.spot.y >= 0 else -1.0  # the wing that it starts on
        self.robots: dict[str, Robot] = {}  # by part, as they are now

    def at(self, x: float, y: float) -> Vec:
        """A point in half lengths and half widths, with +y on the ball's wing."""
        return Vec(x * self.field.half_length, y * self.side * self.field.half_width)

    def applies(self, world: World) -> bool:
        return True

    def rating(self, world: World) -> float:
        """How promising it is. The built-in plays stay under 0.6."""
        return 1.0

    def line_up(self, world: World) -> Mapping[str, Vec]:
        """The parts that it needs besides the taker, and where each waits."""
        return {}

    def steps(self, world: World) -> Sequence[Step]:
        """Asked every tick. With none, the line-up is held until the ball is in play."""
        return ()

    def gives_up(self, world: World) -> bool:
        """By default, when the other team gets the ball."""
        return any(robot.has_ball for robot in (world.theirs if self.ours else world.ours))
