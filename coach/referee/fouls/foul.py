"""What a foul is, and what a rule looks at to call one."""

from collections.abc import Hashable, Iterable
from enum import StrEnum
from math import inf
from typing import NamedTuple

from coach.analysis.touches import Touches
from coach.model.geometry import Vec
from coach.model.scene import Robot, Scene
from coach.referee.state import GameState
from coach.settings import Settings
from coach.teams import Team


class Offence(StrEnum):
    AREA_DISTANCE = "too close to the defense area"
    PUSHING = "pushing"
    DEFENDER_IN_AREA = "defender touched the ball in the defense area"
    BOUNDARY_CROSSING = "kicked the ball over the wall"
    BALL_HELD = "ball held in the defense area"
    DRIBBLING = "dribbled too far"
    DOUBLE_TOUCH = "double touch"
    TOO_MANY_ROBOTS = "too many robots"
    ATTACKER_IN_AREA = "attacker touched the ball in the defense area"
    BALL_SPEED = "kicked too fast"
    CRASH = "crash"
    KICK_DISTANCE = "too close to the ball"
    STOP_SPEED = "too fast at a stop"
    INTERFERENCE = "in the way of a placement"
    INTERFERED_AGAIN = "in the way of a placement again"


FREE_KICK_FOULS = frozenset(
    (
        Offence.AREA_DISTANCE,
        Offence.PUSHING,
        Offence.BOUNDARY_CROSSING,
        Offence.BALL_HELD,
        Offence.DRIBBLING,
        Offence.DOUBLE_TOUCH,
    )
)
NON_STOPPING = frozenset((Offence.ATTACKER_IN_AREA, Offence.BALL_SPEED, Offence.CRASH))
# These do not count towards a card.
UNCOUNTED = frozenset(
    (
        Offence.DEFENDER_IN_AREA,
        Offence.DOUBLE_TOUCH,
        Offence.TOO_MANY_ROBOTS,
        Offence.INTERFERED_AGAIN,
    )
)
PAUSE = 2.0  # before the same foul is called again


class Foul(NamedTuple):
    team: Team
    robot: int | None
    rule: Offence
    time: float  # on the match clock
    spot: Vec  # where a free kick for it belongs

    def __str__(self) -> str:
        return f"{self.team}{'' if self.robot is None else self.robot}: {self.rule}"


class FoulRule:
    """One rule. All but `Contact` are made afresh for each spell of play or each stoppage."""

    def __init__(self, settings: Settings, touches: Touches) -> None:
        self.settings = settings
        self.touches = touches
        self._blamed: dict[Hashable, float] = {}

    def check(self, scene: Scene, state: GameState) -> Iterable[Foul]:
        raise NotImplementedError

    def may_blame(self, who: Hashable, state: GameState) -> bool:
        """True at most once in `PAUSE` seconds for the same team or robots."""
        if state.clock - self._blamed.get(who, -inf) < PAUSE:
            return False
        self._blamed[who] = state.clock
        return True


def foul_by(robot: Robot, rule: Offence, state: GameState, spot: Vec | None = None) -> Foul:
    return Foul(robot.team, robot.id, rule, state.clock, spot or robot.position)
