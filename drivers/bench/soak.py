"""Hours of play across presets and strategies, with random faults in vision, radio and referee."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import hypot
from random import Random

import psutil

from coach.commands import STOP, Command, Commands
from coach.model.detections import CameraFrame
from coach.model.geometry import ZERO
from coach.model.scene import Ball, Placement, Robot
from coach.referee.events import Call
from coach.referee.state import Phase
from coach.settings import Settings, TeamSettings
from coach.strategies import BUILT_IN
from coach.teams import Team
from drivers.backends.simulated_field import SimulatedField
from drivers.bench.figure import Figure
from drivers.match.match import Match
from drivers.radio.codecs import narrowed
from drivers.settings_file import load_settings, preset_names
from drivers.simulator import Simulator

MATCH_SECONDS = 120
_FAULT_EVERY = 4.0  # seconds, on average
_HANG_EVERY = 40.0
_FAULTS = ("blackout", "duplicates", "clock reset", "phantom ball", "robot hidden", "radio down")
_CALLS = tuple(call for call in Call if call is not Call.NEW_MATCH)
_FROZEN_AFTER = 8.0  # seconds of open play without a move, far from its target


class FaultySimulator(Simulator):
    """Every few seconds, one thing goes wrong for up to a second and a half."""

    def __init__(self, settings: Settings, seed: int) -> None:
        super().__init__(settings, seed)
        self._random = Random(seed)
        self._fault, self._until, self._clock_start = "", 0.0, 0.0

    def frames(self) -> list[CameraFrame]:
        if self.time > self._until:
            self._fault = ""
            if self._random.random() < self.period / _FAULT_EVERY:
                self._fault = self._random.choice(_FAULTS)
                self._until = self.time + self._random.uniform(0, 1.5)
                self._clock_start = self.time if self._fault == "clock reset" else self._clock_start
        frames = [self._spoil(frame) for frame in super().frames()]
        return frames * {"blackout": 0, "duplicates": 2}.get(self._fault, 1)

    def _spoil(self, frame: CameraFrame) -> CameraFrame:
        start = self._clock_start
        frame = frame._replace(captured=frame.captured - start, sent=frame.sent - start)
        if self._fault == "phantom ball":
            phantom = self._random.uniform(-1, 1), self._random.uniform(-1, 1)
            return frame._replace(balls=[phantom, *frame.balls])
        return frame._replace(robots=frame.robots[1:]) if self._fault == "robot hidden" else frame

    def send(self, team: Team, commands: Commands) -> None:
        if self._fault != "radio down":
            super().send(team, commands)


def soak(seed: int, seconds: float) -> Counter[str]:
    """Play one match drawn by lot, and count what must never happen. Exceptions pass through."""
    random = Random(seed)
    preset = random.choice(preset_names())
    blue, yellow = (random.choice(list(BUILT_IN)) for _ in Team)
    settings, found = narrowed(load_settings(preset)), Counter[str]()
    simulator = FaultySimulator(settings, seed)
    field = SimulatedField(settings, simulator)
    match = Match(backend=field, blue=blue, yellow=yellow, seed=seed, duration=seconds)
    resting: dict[str, tuple[Robot, float]] = {}
    while not match.game.over:
        if random.random() < simulator.period / (0.5 if match.game.halted else 15.0):
            if match.game.halted:  # a person puts the ball where it belongs
                simulator.place(Placement(Ball(match.game.spot or ZERO)))
            call = Call.PLAY if match.game.halted else random.choice(_CALLS)
            match.call(call, random.choice(list(Team)))
        if random.random() < simulator.period / _HANG_EVERY:
            field.hang(random.uniform(0, 1))
        match.advance()
        for team, commands in field.sent.items():
            for command in commands.values():
                found["moved in a halt"] += match.game.halted and command != STOP
                found["out of limits"] += not _within(command, settings.team(team))
        if round(simulator.time / simulator.period) % 30 == 0:
            found["frozen"] += len(_frozen(match, resting))
    return found


def _within(command: Command, team: TeamSettings) -> bool:
    return (
        hypot(command.forward, command.left) <= team.robots.max_speed + 1e-9
        and abs(command.turn) <= team.robots.max_turn_rate + 1e-9
        and hypot(command.kick, command.chip) <= team.kick.max_power + 1e-9
    )


def _frozen(match: Match, resting: dict[str, tuple[Robot, float]]) -> Sequence[str]:
    now, frozen = match.simulator.time, []
    targets = {
        (team, report.id): report.target
        for team, coach in match.tick.coaches.items()
        for report in coach.report().robots
    }
    for robot in match.simulator.truth().robots:
        target = targets.get(robot[:2])
        should_move = target is not None and target.distance(robot.position) > 0.3
        then, since = resting.get(robot.name, (robot, now))
        moved = then.position.distance(robot.position) > 0.05
        if now - since > _FROZEN_AFTER:
            frozen.append(robot.name)
        if moved or not should_move or match.game.phase is not Phase.PLAY or robot.name in frozen:
            then, since = robot, now
        resting[robot.name] = then, since
    return frozen


def measure(quick: bool) -> Iterator[Figure]:
    matches, found, memory = 3 if quick else 300, Counter[str](), []
    for seed in range(matches):
        faults = +soak(seed, MATCH_SECONDS)
        for fault, count in faults.items():
            yield Figure(f"{fault} in soak({seed}, {MATCH_SECONDS})", count, "", "0")
        found.update(faults)
        memory.append(psutil.Process().memory_info().rss / 1e6)
    yield Figure("game time without an exception", matches * MATCH_SECONDS / 3600, "h")
    yield Figure("commands out of limits", found["out of limits"], "", "0")
    yield Figure("commands to move in a halt", found["moved in a halt"], "", "0")
    yield Figure("frozen robots", found["frozen"], "", "0")
    yield Figure("memory gained in the second half", memory[-1] - memory[matches // 2], "MB")
