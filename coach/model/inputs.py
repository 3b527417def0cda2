"""What people ask of a running match, by key, mouse, gamepad, MQTT or game controller."""

from typing import NamedTuple

from coach.model.geometry import Vec
from coach.model.scene import Placement
from coach.referee.controller.message import ControllerMessage
from coach.referee.events import Event
from coach.teams import Stance, Team


class SetStance(NamedTuple):
    team: Team | None  # None: every team that we drive
    stance: Stance


class ShiftStance(NamedTuple):
    team: Team | None
    step: int  # -1 is more defensive, +1 more offensive


class SetParameter(NamedTuple):
    """Change a number of a team's strategy. Beside real robots it is ignored."""

    team: Team
    name: str
    value: float


class Drive(NamedTuple):
    """The sticks and buttons of a person who drives a robot. Repeated while the pad is there."""

    move: Vec  # in vision's axes, as a share of top speed
    turn: float  # as a share of the top turn rate
    kick: bool
    dribble: bool


class SwitchRobot(NamedTuple):
    """Drive the team's next robot."""


class GamepadPresence(NamedTuple):
    connected: bool
    name: str


class Quit(NamedTuple):
    """End the match now."""


Input = (
    Event
    | ControllerMessage
    | SetStance
    | ShiftStance
    | SetParameter
    | Placement
    | Drive
    | SwitchRobot
    | GamepadPresence
    | Quit
)
