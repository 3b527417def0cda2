"""What must never happen, whatever the fault."""

from collections import Counter
from collections.abc import Iterator
from math import hypot

from coach.commands import STOP, Command
from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.referee.controller import ControllerCommand, Follower
from coach.referee.state import GameState, Phase
from coach.safety.obstacles import touching
from coach.settings import TeamSettings
from drivers.bench.soak.field import FaultyField
from drivers.bench.soak.field_day import FieldDay
from drivers.recording.archive import read_ending

BREACHES = OUT_OF_LIMITS, MOVED_IN_HALT, LATE_STOP, WRONG_REFEREE, STALE_STATE, FROZEN = (
    "commands out of limits",
    "commands to move in a halt",
    "late stops",
    "ticks under a stranger's or an old command",
    "recordings without the newest state",
    "frozen robots",
)
_FROZEN_AFTER = 8.0  # seconds of open play without a move, far from its target
_ALONG = 0.5  # the cosine of 60°
_BRISK = 0.4  # of top speed, up to 1 m/s


class Inspector:
    """Counts the breaches in one match."""

    def __init__(self, day: FieldDay, field: FaultyField) -> None:
        self.found = Counter[str]()
        self._day, self._match, self._field = day, day.match, field
        self._driven = Counter[str]()  # each robot's ticks of brisk, free driving under the fault
        self._resting: dict[str, tuple[Robot, float]] = {}
        self._newest_command = 0

    def check_tick(self) -> None:
        simulator = self._field.simulator
        self._count([*self._wrong_commands(), *self._wrong_referee()])
        if round(simulator.time / simulator.period) % 30 == 0:
            self.found[FROZEN] += self._frozen()

    def check_recording(self) -> None:
        """If the coach were killed now, `--resume` must find the state of the game."""
        if self._day.recording:
            ending = read_ending(self._day.recording)
            if not ending or _decisions(ending.snapshot.game) != _decisions(self._match.game):
                self._count([STALE_STATE])

    def _count(self, breaches: list[str]) -> None:
        self.found.update(breaches)
        self.found.update(f"{breach} under {self._field.fault.name}" for breach in breaches)

    def _wrong_commands(self) -> Iterator[str]:
        match, field, controller = self._match, self._field, self._day.controller
        fault, robots = field.fault, field.simulator.truth().robots
        ordered = controller and controller.delivered.command is ControllerCommand.HALT
        if (match.game.halted or ordered) and any(command != STOP for command in field.heard):
            yield MOVED_IN_HALT
        overdue = field.clock() - field.fault_began > fault.zeros_within
        for robot in robots:
            command, team = field.sent[robot.team][robot.id], match.settings.team(robot.team)
            if not _within(command, team):
                yield OUT_OF_LIMITS
            struck = field.strikes(robot.team, robot.id)
            told = Vec(command.forward, command.left).rotated(robot.heading)
            brisk = told.length > _BRISK * min(team.robots.max_speed, 1)
            if fault.hand and told.unit().dot(fault.hand.unit()) > _ALONG:
                brisk = False  # no camera can tell that from a weak robot
            free = struck and brisk and not touching(robot, robots, match.settings)
            self._driven[robot.name] = self._driven[robot.name] + 1 if free else 0
            driven = self._driven[robot.name] * field.simulator.period
            too_long = min(driven, field.clock() - field.fault_began) > fault.driven_at_most
            if too_long or (struck and overdue and command != STOP):
                yield LATE_STOP

    def _wrong_referee(self) -> Iterator[str]:
        follower, controller = self._match.tick.referee, self._day.controller
        if controller and isinstance(follower, Follower) and (obeyed := follower.controller):
            old = obeyed.command_counter < self._newest_command
            if old or obeyed.sender != controller.delivered.sender:
                yield WRONG_REFEREE
            self._newest_command = obeyed.command_counter

    def _frozen(self) -> int:
        match, now, frozen = self._match, self._field.clock(), 0
        targets = {
            (team, report.id): report.target
            for team, coach in match.tick.coaches.items()
            for report in coach.report().robots
        }
        for robot in self._field.simulator.truth().robots:
            target = targets.get((robot.team, robot.id))
            should_move = target is not None and target.distance(robot.position) > 0.3
            then, since = self._resting.get(robot.name, (robot, now))
            moved = then.position.distance(robot.position) > 0.05
            overdue = now - since > _FROZEN_AFTER
            frozen += overdue
            if moved or overdue or not should_move or match.game.phase is not Phase.PLAY:
                then, since = robot, now
            self._resting[robot.name] = then, since
        return frozen


def _decisions(game: GameState) -> object:
    return game.phase, game.score, game.fouls, game.yellow_cards, game.red_cards


def _within(command: Command, team: TeamSettings) -> bool:
    return (
        hypot(command.forward, command.left) <= team.robots.max_speed + 1e-9
        and abs(command.turn) <= team.robots.max_turn_rate + 1e-9
        and hypot(command.kick, command.chip) <= team.kick.max_power + 1e-9
    )
