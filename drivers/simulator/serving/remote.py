"""Collecting clients' commands between two steps, for both of grSim's protocols."""

from collections.abc import Collection, Sequence
from math import isfinite
from typing import Any

import numpy as np

from coach.commands import STOP, Command
from coach.errors import InputError
from coach.model.scene import Robot
from coach.settings import Settings
from coach.teams import Team
from drivers.simulator.physics.drive import WHEEL_ANGLES
from drivers.simulator.simulator import Simulator

_WHEEL_RADIUS = 0.027
_FROM_RIM_SPEEDS = np.linalg.pinv([(-np.sin(angle), np.cos(angle), 1) for angle in WHEEL_ANGLES])


class Remote:
    """As in grSim, a robot left out of its team's packet carries on, and a kick is tried once."""

    def __init__(
        self, simulator: Simulator, settings: Settings, taken: Collection[Team] = ()
    ) -> None:
        self.simulator = simulator
        self.has_client = False  # somebody has commanded a robot
        self._taken = taken
        self._settings = settings
        self._commands: dict[Team, dict[int, Command]] = {team: {} for team in Team}
        self._due: set[Team] = set()
        self._heard = dict.fromkeys(Team, 0.0)

    def robots(self, team: Team) -> dict[int, Robot]:
        return {robot.id: robot for robot in self.simulator.truth().robots if robot.team is team}

    def last_command(self, team: Team, robot_id: int) -> Command:
        return self._standing(team).get(robot_id, STOP)

    def command(self, team: Team, robot_id: int, command: Command) -> None:
        if team in self._taken:
            raise InputError(f"the server plays {team} itself; take {team.other}")
        if not all(map(isfinite, command)):
            raise InputError(f"the command for {team}{robot_id} holds something that is no number")
        standing = self._standing(team)
        if not _kicks(command) and (earlier := standing.get(robot_id)):
            command = command._replace(kick=earlier.kick, chip=earlier.chip)  # not tried yet
        standing[robot_id] = command
        self._heard[team] = self.simulator.time
        self._due.add(team)
        self.has_client = True

    def forget(self, team: Team, robot_id: int) -> None:
        """A teleported robot stands still until it is told otherwise."""
        self._commands[team].pop(robot_id, None)

    def from_wheels(self, team: Team, speeds: Sequence[float]) -> tuple[float, float, float]:
        """The nearest forward, left and turning speeds, from four wheels' in rad/s."""
        with np.errstate(invalid="ignore"):
            forward, left, around = (_FROM_RIM_SPEEDS @ speeds * _WHEEL_RADIUS).tolist()
        return forward, left, around / self._settings.team(team).robots.radius

    def flush(self) -> None:
        """Transmit what has come since the last step."""
        for team in Team:
            if team in self._due:
                commands = self._commands[team]
                self.simulator.send(team, commands)
                if not any(map(_kicks, commands.values())):
                    self._due.remove(team)
                for robot_id, command in commands.items():
                    commands[robot_id] = command._replace(kick=0.0, chip=0.0)

    def _standing(self, team: Team) -> dict[int, Command]:
        # A client that starts later must not revive the commands of one that has gone.
        if self.simulator.time - self._heard[team] > self._settings.simulator.command_timeout:
            self._commands[team].clear()
        return self._commands[team]


def given(message: Any, **defaults: float) -> list[float]:
    """Each named protobuf field's value, or the default where the sender left it out."""
    return [getattr(message, k) if message.HasField(k) else value for k, value in defaults.items()]


def _kicks(command: Command) -> bool:
    return command.kick > 0 or command.chip > 0
