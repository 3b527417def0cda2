"""The link's decisions: pass fresh commands on, and send zeros at all other times."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any, NamedTuple

from coach.commands import STOP, Command, Commands
from coach.safety.wire import safe_command
from coach.settings import Settings
from coach.teams import Team

STALLED = "the coach stalled, so the robots were stopped"
TICK = 1 / 60  # seconds between zeros while no orders come

Plain = tuple[list[tuple[Any, ...]], float, bool]


class Orders(NamedTuple):
    """What one tick asks the link to send."""

    commands: Mapping[Team, Commands]  # a robot that is left out gets zeros
    time: float  # when the tick began, on the clock that the relay is given
    halted: bool

    def plain(self) -> Plain:
        """Without classes, which take pickle longer to find than the rest takes to send."""
        teams = self.commands.items()
        rows = [(str(team), n, *command) for team, own in teams for n, command in own.items()]
        return rows, self.time, self.halted

    @staticmethod
    def of(plain: Plain) -> "Orders":
        commands: dict[Team, dict[int, Command]] = {}
        for team, number, *command in plain[0]:
            commands.setdefault(team, {})[number] = Command(*command)  # a team equals its name
        return Orders(commands, *plain[1:])


class Relay:
    """With `latching`, orders that went stale keep the robots still until the game is halted."""

    def __init__(self, settings: Settings, teams: Iterable[Team], latching: bool) -> None:
        self.orders = Orders({}, -inf, halted=True)  # the newest that came in time
        self._teams = {team: settings.team(team) for team in teams}
        self._timeout = settings.safety.command_timeout
        self._latching, self._latched = latching, False
        self._sent = -inf

    @property
    def faults(self) -> tuple[str, ...]:
        return (STALLED,) if self._latched else ()

    @property
    def due(self) -> float:
        """When `step` must next be called, if no orders come before."""
        return max(self.orders.time + self._timeout, self._sent + TICK)

    def step(self, now: float, arrived: Iterable[Orders] = ()) -> Mapping[Team, Commands] | None:
        """A command for every robot, or None if nothing is to be sent now."""
        if now >= self.orders.time + self._timeout and not self.orders.halted:
            self._latched = self._latching
        fresh = False
        for orders in arrived:
            if now < orders.time + self._timeout:
                self.orders, fresh = orders, True
                self._latched &= not orders.halted
        if not fresh and now < self.due:
            return None
        self._sent = now
        obey = fresh and not self._latched and not self.orders.halted
        return self.checked(self.orders.commands if obey else {})

    def checked(self, wanted: Mapping[Team, Commands]) -> Mapping[Team, Commands]:
        """`wanted` within the limits, with zeros for the robots that it leaves out."""
        commands = {}
        for team, own in self._teams.items():
            given = wanted.get(team, {})
            commands[team] = {
                number: safe_command(given[number], own, number) if number in given else STOP
                for number in own.squad
            }
        return commands
