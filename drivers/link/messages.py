"""What passes between the control process and the link."""

from collections.abc import Mapping
from typing import NamedTuple

from coach.codec import Reply
from coach.commands import Commands
from coach.teams import Team


class Orders(NamedTuple):
    commands: Mapping[Team, Commands]  # a robot that is left out gets zeros
    time: float  # when the tick began, by `time.perf_counter`, which all processes share
    halted: bool


class LinkReport(NamedTuple):
    faults: tuple[str, ...] = ()  # commands may not be reaching the robots
    notices: tuple[str, ...] = ()
    replies: tuple[tuple[str, Reply], ...] = ()  # the newest from each robot, by its name
