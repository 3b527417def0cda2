"""Tracks the robots of both teams, and remembers what they were told."""

from collections.abc import Sequence
from math import inf

import numpy as np

from coach.commands import Commands
from coach.model.body import FIRST_SLOT, IDS, TEAMS
from coach.model.estimates import Estimate
from coach.model.scene import Robot
from coach.settings import Settings
from coach.teams import Team
from coach.tracking import robot_filter
from coach.tracking.robot_filter import FILTER, STEERED, TRACK, WATCHED

SLOTS = len(TEAMS) * IDS
HISTORY = 512  # commands kept for each team; the older half goes when it is full
DELAY_SPREAD = 0.02  # how wrong the latency in the settings is expected to be
# Motors are this much stronger than the accelerations that the settings allow a plan.
RESERVE, TURN_RESERVE = 1.7, 1.25

Row = list[float]  # slot, x, y, heading, vx, vy, spin, unseen


class RobotTracker:
    def __init__(self, settings: Settings) -> None:
        self._tracks = np.zeros(SLOTS, TRACK)
        self._tracks["time"] = self._tracks["settling"] = -inf
        self._filters = np.zeros((SLOTS, 4), FILTER)
        self._filters["noise"] = (0.002**2, 0.02**2) * 2
        for slot in range(SLOTS):
            robots = settings.team(TEAMS[slot // IDS]).robots.of(slot % IDS)
            limits = robots.max_acceleration * RESERVE, robots.max_turn_acceleration * TURN_RESERVE
            self._filters["limit"][slot, STEERED:] = limits

        self._times = np.full((len(TEAMS), HISTORY + 1), inf)
        self._times[:, 0] = -inf
        self._commands = np.zeros((SLOTS, HISTORY, 3))
        self._recorded = [1] * len(TEAMS)
        self._latest = [-inf] * len(TEAMS)
        latencies = [settings.team(team).latency or settings.latency for team in TEAMS]
        self._delays = np.array([(each.total, DELAY_SPREAD**2) for each in latencies])
        self._rows = np.zeros((SLOTS, 8))

    def observe(self, sightings: Sequence[float], period: float) -> None:
        """Take in time, camera, slot, x, y and heading of each sighting, end to end."""
        flat = np.array(sightings, np.float64)
        robot_filter.observe(
            self._tracks, self._filters, self._times, self._commands, self._delays, flat, period
        )

    def delay(self, team: Team) -> float:
        return float(self._delays.item(FIRST_SLOT[team] // IDS, 0))

    def latency(self, team: Team) -> Estimate:
        delay, variance = self._delays[FIRST_SLOT[team] // IDS].tolist()
        return Estimate(delay, variance**0.5)

    def record(self, team: Team, commands: Commands, acting: float) -> None:
        """Note commands that take effect at `acting`."""
        side, told = FIRST_SLOT[team] // IDS, list[float]()
        for number, command in commands.items():
            told += number, command.forward, command.left, command.turn
        acting = self._latest[side] = max(acting, self._latest[side])
        self._recorded[side] = robot_filter.record(
            self._times, self._commands, side, self._recorded[side], acting, np.array(told, float)
        )

    def place(self, robot: Robot, time: float, settling: float) -> None:
        slot = FIRST_SLOT[robot.team] + robot.id
        track, filters = self._tracks[slot], self._filters[slot]
        robot_filter.start(track, filters, time, complex(*robot.position), float(robot.heading))
        track["settling"] = settling
        filters["driven"] = 0
        filters["rate_variance"] *= 0.05  # it was put there at a known speed
        filters["rate"][WATCHED::2] = complex(*robot.velocity)

    def rows(self, time: float, newest: float, present: float, own: Team | None) -> list[Row]:
        """Every robot at `time`. Only those of `own` are moved by their commands."""
        side = -1 if own is None else FIRST_SLOT[own] // IDS
        if side >= 0 and time - self._latest[side] > robot_filter.COMMAND_LIFE:
            side = -1
        tracks, filters, rows = self._tracks, self._filters, self._rows
        count = robot_filter.predict(
            tracks, filters, self._times, self._commands, side, time, newest, present, rows
        )
        found: list[Row] = rows[:count].tolist()
        return found
