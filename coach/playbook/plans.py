"""Roles, and the decisions that a strategy's parts hand to them."""

from collections.abc import Mapping
from enum import StrEnum
from math import inf
from typing import NamedTuple

from coach.model.geometry import ZERO, Vec
from coach.model.intent import Intent
from coach.model.scene import Robot


class Role(StrEnum):
    SHOOTER = "Shooter"
    DRIBBLER = "Dribbler"
    PASSER = "Passer"
    SUPPORTER = "Supporter"
    RECEIVER = "Receiver"
    CHASER = "Chaser"
    TACKLER = "Tackler"
    KEEPER = "Keeper"
    IN_PLAY = "InPlay"  # it has a part in a play
    DEF = "DEF"
    DEF1 = "DEF1"
    DEF2 = "DEF2"
    DEF3 = "DEF3"
    DEF4 = "DEF4"


class Shot(NamedTuple):
    aim: Vec
    power: float
    spread: float  # how far from `aim` the ball may pass
    chip: float = 0.0


class Pass(NamedTuple):
    receiver: int
    aim: Vec
    power: float
    chip: float = 0.0
    due: bool = True  # False while the receiver needs a head start


class Carry(NamedTuple):
    target: Vec
    facing: Vec


Plan = Shot | Pass | Carry


class Chase(NamedTuple):
    """The one robot that goes for the ball."""

    robot_id: int
    point: Vec | None = None  # where it will meet the ball; None drives at the ball itself
    waits: bool = False  # the ball will still be moving there, so it is received, not fetched
    hurried: bool = False  # there is time only to get in its way
    contains: bool = False  # against a carrier, it keeps between the ball and our goal
    screened: Vec | None = None  # or it comes at the carrier along the way to this point
    from_behind: bool = False  # going round the ball is quicker than turning with it


class Post(NamedTuple):
    """The duty of a robot that is not on the ball."""

    role: Role
    spot: Vec  # where it stands; for the keeper, the threat that it faces
    mark: Robot | None = None  # the opponent that it watches
    cover: Vec | None = None  # the point of our goal that the keeper stands before
    stand_off: float = inf  # how near to the threat the keeper comes out
    drift: Vec = ZERO  # the spot's own velocity
    blocks: bool = False  # it hugs its spot, and steps into shots that pass near


class Script(NamedTuple):
    """What a play asks for in one tick. The strategy's parts decide the rest."""

    intents: Mapping[int, Intent] = {}  # by robot id
    spots: Mapping[int, Vec] = {}  # where robots go while the ball does not need them
    on_ball: int | None = None  # the robot that is to get the ball...
    plan: Plan | None = None  # ...and what it is to do with it
    shooter: int | None = None  # the receiver that is to shoot with its first touch
