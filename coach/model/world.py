"""What a strategy knows: the field as its own team sees it, attacking +x."""

from collections.abc import Iterable, Mapping
from math import hypot, inf
from random import Random
from typing import NamedTuple

from coach.codec import Reply
from coach.model.drawing import Sketch
from coach.model.estimates import Estimates
from coach.model.geometry import Vec, distance_to_segment
from coach.model.scene import Ball, Robot
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.settings.field import Field
from coach.settings.robots import KickSettings, RobotSettings
from coach.teams import Stance, Team

RESTING_SPEED = 0.1
_CHARGED = 0.8  # of a full charge, below which a kicker is too weak to trust
_RESTARTS: dict[Phase | None, Phase] = {
    Phase.PREPARE_KICKOFF: Phase.KICKOFF,
    Phase.PREPARE_PENALTY: Phase.PENALTY,
    **{phase: phase for phase in (Phase.KICKOFF, Phase.FREE_KICK, Phase.PENALTY)},
}

Fleet = Mapping[int, tuple[RobotSettings, KickSettings]]  # by id; empty if all are alike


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
    limits: RobotSettings  # our team's; `of` gives one robot's
    kicker: KickSettings
    settings: Settings  # with the ball model as learnt so far
    contact: float  # from a robot's centre to the centre of a ball on its kicker
    can_dribble: bool  # we have dribblers, and the rules allow their use now
    barred: int | None  # our robot that may not touch the ball again yet
    carry_left: float  # how much further the rules let the ball be carried
    random: Random  # seeded: use it, and a match replays exactly
    draw: Sketch
    estimates: Estimates  # what play has shown of the ball, our robots and theirs
    replies: Mapping[int, Reply]  # what our robots have lately said of themselves, by id
    fleet: Fleet

    def of(self, robot: Robot) -> "World":
        """The team's world with the `limits`, `kicker` and `can_dribble` of one of our robots."""
        if not self.fleet or robot.id not in self.fleet:
            return self
        limits, kicker = self.fleet[robot.id]
        if limits is self.limits and kicker is self.kicker and limits.dribbler >= self.can_dribble:
            return self
        can_dribble = self.can_dribble and limits.dribbler
        return self._replace(limits=limits, kicker=kicker, can_dribble=can_dribble)

    def limits_of(self, robot: Robot) -> RobotSettings:
        return self.fleet[robot.id][0] if robot.id in self.fleet else self.limits

    def is_charged(self, robot: Robot) -> bool:
        """False only if one of our robots says that its kicker is not ready."""
        reply = self.replies.get(robot.id)
        return reply is None or reply.charge is None or reply.charge >= _CHARGED

    def battery_is_low(self, robot: Robot) -> bool:
        """Whether one of our robots reports less than `[radio] low_battery`."""
        reply = self.replies.get(robot.id)
        if reply is None or reply.battery is None:
            return False
        return reply.battery < self.settings.team(self.team).radio.low_battery

    @property
    def keeper_id(self) -> int | None:
        """Our keeper as the referee knows it, or None where any robot may keep goal."""
        return self.game.keepers.of(self.team)

    @property
    def our_restart(self) -> bool:
        return self.game.phase is not Phase.PLAY and self.game.taker is self.team

    @property
    def may_play(self) -> bool:
        """Whether the ball is in play, or ours to kick."""
        phase = self.game.phase
        return phase is Phase.PLAY or (
            self.game.taker is self.team and _RESTARTS.get(phase) is phase
        )

    @property
    def restart(self) -> Phase | None:
        """KICKOFF, FREE_KICK or PENALTY, from when one is awarded until the ball is in play."""
        return _RESTARTS.get(self.game.phase) or _RESTARTS.get(self.game.next_phase)

    @property
    def restart_is_ours(self) -> bool:
        """Unlike `our_restart`, also while play is still stopped for it."""
        return (self.game.next_taker or self.game.taker) is self.team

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
    best, least, (x, y) = None, inf, point
    for robot in robots:
        distance = hypot(robot.position.x - x, robot.position.y - y)
        if distance < least:
            best, least = robot, distance
    return best
