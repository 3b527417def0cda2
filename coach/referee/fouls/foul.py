"""What a foul is, and what a rule looks at to call one."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from coach.analysis.touches import Touches
from coach.model.geometry import Vec
from coach.model.scene import Robot, Scene
from coach.referee.state import GameState
from coach.settings import Settings
from coach.teams import Team


class Offence(StrEnum):
    STOP_SPEED = "too fast at a stop"
    STOP_DISTANCE = "too close to the ball"
    AREA_DISTANCE = "too close to the defense area"
    PLACEMENT_INTERFERENCE = "in the way of a placement"
    ATTACKER_IN_AREA = "attacker touched the ball in the defense area"
    DEFENDER_IN_AREA = "defender touched the ball in the defense area"
    DOUBLE_TOUCH = "double touch"
    DRIBBLING = "dribbled too far"
    BALL_SPEED = "kicked too fast"
    CRASH = "crash"
    BALL_HELD = "ball held in the defense area"


class Foul(NamedTuple):
    team: Team
    robot: int | None
    rule: Offence
    time: float  # on the match clock
    spot: Vec  # where a free kick for it belongs

    def __str__(self) -> str:
        return f"{self.team}{'' if self.robot is None else self.robot}: {self.rule}"


class FoulRule:
    """One rule. It is made afresh for each spell of play or each stoppage."""

    def __init__(self, settings: Settings, touches: Touches) -> None:
        self.settings = settings
        self.touches = touches

    def check(self, scene: Scene, state: GameState) -> Iterable[Foul]:
        raise NotImplementedError


def foul_by(robot: Robot, rule: Offence, state: GameState, spot: Vec | None = None) -> Foul:
    return Foul(robot.team, robot.id, rule, state.clock, spot or robot.position)
