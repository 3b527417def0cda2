"""All that a view, a recording or telemetry needs to know about one tick."""

from typing import NamedTuple

from coach.analysis import Statistics
from coach.codec import Reply
from coach.commands import Command
from coach.model.drawing import NO_THOUGHTS, Plot, Shape, Thoughts
from coach.model.estimates import Estimates
from coach.model.geometry import Vec
from coach.model.scene import Scene
from coach.referee.state import GameState
from coach.settings.field import Field
from coach.teams import PerTeam, Stance, Team


class RobotReport(NamedTuple):
    id: int
    role: str
    state: str  # what it is doing within the role, such as "pivot"
    target: Vec | None  # in vision's axes
    command: Command
    thoughts: Thoughts = NO_THOUGHTS


class TeamReport(NamedTuple):
    team: Team
    strategy: str
    stance: Stance  # as chosen, so possibly `auto`
    playing_stance: Stance  # what `auto` comes to now
    robots: tuple[RobotReport, ...]
    shapes: tuple[Shape, ...]  # in the team's own axes
    plots: tuple[Plot, ...] = ()


class RobotStatus(NamedTuple):
    """One robot of a team that we drive, spares included."""

    team: Team
    id: int
    stopped: str = ""  # why it gets zeros; empty if it may move
    cut_off: bool = False  # it did not do as it was told
    reply: Reply | None = None  # its newest, if it answers


class Snapshot(NamedTuple):
    scene: Scene
    field: Field
    game: GameState
    names: PerTeam[str]
    teams: tuple[TeamReport, ...]  # the teams that we drive
    robot_radius: float
    ball_radius: float
    frame_rate: float = 0.0  # camera rounds a second
    notices: tuple[str, ...] = ()  # faults and hints that hold now
    statistics: Statistics = Statistics()
    fleet: tuple[RobotStatus, ...] = ()
    estimates: PerTeam[Estimates | None] = PerTeam(None, None)  # of the teams that we drive
    faults: tuple[str, ...] = ()  # those of the notices that halt real robots
    latency: float = 0.0  # seconds from a command until vision shows it, as measured
    tick_time: float = 0.0  # seconds from this tick's detections to all of its commands
