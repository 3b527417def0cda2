"""What a strategy knows: the field as its own team sees it, attacking +x."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from coach.model.drawing import Sketch
from coach.model.geometry import Vec, distance_to_segment
from coach.model.scene import Ball, Robot
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.settings.field import Field
from coach.settings.robots import KickSettings, RobotSettings
from coach.teams import Stance, Team

RESTING_SPEED = 0.1


class World(NamedTuple):
    """One tick, predicted to the moment at which its commands will act. Read-only."""

    time: float
    ball: Ball
    ours: tuple[Robot, ...]  # the robots that can play, by id
    theirs: tuple[Robot, ...]
    robots: tuple[Robot, ...]  # everything to keep clear of, our benched robots too
    team: Team
    game: GameState
    stance: Stance  # never `auto`
    field: Field
    limits: RobotSettings  # our robots'
    kicker: KickSettings
    settings: Settings
    contact: float  # from a robot's centre to the centre of a ball on its kicker
    can_dribble: bool  # our robots have dribblers, and the rules allow their use now
    barred: int | None  # our robot that may not touch the ball again yet
    carry_left: float  # how much further the rules let the ball be carried
    random: Random  # seeded: use it, and a match replays exactly
    draw: Sketch

    @property
    def keeper_id(self) -> int | None:
        """Our keeper as the referee knows it, or None where any robot may keep goal."""
        return self.game.keepers.of(self.team)

    @property
    def our_restart(self) -> bool:
        return self.game.phase is not Phase.PLAY and self.game.taker is self.team

    @property
    def ball_rests(self) -> bool:
        return self.ball.velocity.length < RESTING_SPEED

    def robot(self, robot_id: int | None) -> Robot | None:
        """One of ours, if it is playing."""
        for robot in self.ours:
            if robot.id == robot_id:
                return robot
        return None

    def blockers(self, start: Vec, end: Vec, *users: Robot, margin: float = 0.0) -> list[Robot]:
        """The robots, other than `users`, whose rim a ball from start to end would touch."""
        clearance = self.limits.radius + self.settings.ball.radius + margin
        return [
            robot
            for robot in self.robots
            if robot not in users and distance_to_segment(robot.position, start, end) < clearance
        ]

    def lane_is_open(self, start: Vec, end: Vec, *users: Robot, margin: float = 0.0) -> bool:
        return not self.blockers(start, end, *users, margin=margin)


def nearest(robots: Iterable[Robot], point: Vec) -> Robot | None:
    """The robot that is closest to a point, or None if there are no robots."""
    best, least = None, float("inf")
    for robot in robots:
        distance = point.distance(robot.position)
        if distance < least:
            best, least = robot, distance
    return best
