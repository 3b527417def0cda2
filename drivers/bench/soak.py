"""Hours of play on a simulated field, through the supervisor and the link's logic.

With faults, robots must stop in time. Without, none may be cut off.
"""

from collections import Counter
from collections.abc import Iterator
from math import hypot
from random import Random

import psutil

from coach.commands import STOP, Command
from coach.model.geometry import ZERO
from coach.model.scene import Ball, Placement, Robot
from coach.referee.events import Call
from coach.referee.state import Phase
from coach.safety.obstacles import touching
from coach.settings import TeamSettings
from coach.strategies import BUILT_IN
from coach.teams import Team
from drivers.bench.faults import Fault, FaultyField, draw_fault
from drivers.bench.figure import Figure
from drivers.match.match import Match
from drivers.radio.codecs import narrowed
from drivers.settings_file import load_settings, preset_names
from drivers.simulator import Simulator

MATCH_SECONDS = 120
_FAULT_EVERY, _HANG_EVERY, _CALL_EVERY = 4.0, 40.0, 15.0  # seconds, on average
_LONGEST_FAULT = 4.0
_ANSWER_TIME = 0.7  # seconds in which the referee notices a halt, on average
_CALLS = tuple(call for call in Call if call is not Call.NEW_MATCH)
_FROZEN_AFTER = 8.0  # seconds of open play without a move, far from its target
_BRISK = 0.4  # of top speed, up to 1 m/s


class _FieldDay:
    """A match between two strategies drawn by lot, and the person who referees it."""

    def __init__(self, preset: str, random: Random, seed: int, seconds: float) -> None:
        settings, self._random = narrowed(load_settings(preset)), random
        self.field = FaultyField(settings, Simulator(settings, seed))
        blue, yellow = (random.choice(list(BUILT_IN)) for _ in Team)
        self.match = Match(
            backend=self.field, blue=blue, yellow=yellow, seed=seed, duration=seconds
        )

    def happens(self, every: float) -> bool:
        return self._random.random() < self.field.simulator.period / every

    def referee(self) -> None:
        """Put the ball where it belongs, and call Play for whatever waits for that."""
        game, supervisor = self.match.game, self.match.tick.supervisor
        if self.happens(_ANSWER_TIME) and (game.halted or any(supervisor.held())):
            if game.halted:
                self.field.simulator.place(Placement(Ball(game.spot or ZERO)))
            self.match.call(Call.PLAY)


def false_alarms(preset: str, seed: int, seconds: float) -> list[str]:
    """Play with sound robots and cameras, and list each time that one was held during play."""
    day, alarms, known = (
        _FieldDay(preset, Random(f"{preset} {seed}"), seed, seconds),
        [],
        set[str](),
    )
    while not day.match.game.over:
        day.referee()
        day.match.advance()
        notices = set() if day.match.game.halted else set(day.match.tick.supervisor.notices())
        alarms += [f"at {day.field.clock():.2f} s, {notice}" for notice in sorted(notices - known)]
        known = notices
    return alarms


def soak(seed: int, seconds: float) -> Counter[str]:
    """Play one match with random faults, and count what must never happen. Errors pass through."""
    random, found = Random(seed), Counter[str]()
    day = _FieldDay(random.choice(preset_names()), random, seed, seconds)
    match, field, simulator = day.match, day.field, day.field.simulator
    frame_time = 1 / (match.settings.simulator.camera_rate or match.settings.simulator.rate)
    began = ends = 0.0
    driven, resting = Counter[str](), dict[str, tuple[Robot, float]]()
    while not match.game.over:
        if (now := simulator.time) >= ends:
            field.fault, began = Fault("nothing"), now
            day.referee()
            if day.happens(_CALL_EVERY):
                match.call(random.choice(_CALLS), random.choice(list(Team)))
            if day.happens(_HANG_EVERY):
                field.hang(length := random.uniform(0, 1))
                moving = any(c != STOP for own in field.sent.values() for c in own.values())
                found["late stops"] += moving and length > 0.25
            elif day.happens(_FAULT_EVERY):
                victim = random.choice(simulator.truth().robots)
                field.fault = draw_fault(random, victim, frame_time)
                ends, driven = now + random.uniform(0, _LONGEST_FAULT), Counter()
        match.advance()
        found.update(_breaches(match, field, simulator.time - began, driven))
        if round(simulator.time / simulator.period) % 30 == 0:
            found["frozen robots"] += _frozen(match, resting)
    return found


def _breaches(match: Match, field: FaultyField, age: float, driven: Counter[str]) -> Iterator[str]:
    """`age` is the fault's. `driven` counts each robot's ticks of brisk, free driving under it."""
    fault, truth = field.fault, field.simulator.truth()
    for robot in truth.robots:
        command, team = field.sent[robot.team][robot.id], match.settings.team(robot.team)
        if match.game.halted and command != STOP:
            yield "commands to move in a halt"
        if not _within(command, team):
            yield "commands out of limits"
        if fault.name != "nothing" and field.strikes(robot.team, robot.id):
            brisk = hypot(command.forward, command.left) > _BRISK * min(team.robots.max_speed, 1)
            free = brisk and not touching(robot, truth.robots, match.settings)
            driven[robot.name] = driven[robot.name] + 1 if free else 0
            too_long = driven[robot.name] * field.simulator.period > fault.driven_at_most
            if too_long or (age > fault.zeros_within and command != STOP):
                yield "late stops"
                yield f"of these, under {fault.name}"


def _within(command: Command, team: TeamSettings) -> bool:
    return (
        hypot(command.forward, command.left) <= team.robots.max_speed + 1e-9
        and abs(command.turn) <= team.robots.max_turn_rate + 1e-9
        and hypot(command.kick, command.chip) <= team.kick.max_power + 1e-9
    )


def _frozen(match: Match, resting: dict[str, tuple[Robot, float]]) -> int:
    now, frozen = match.simulator.time, 0
    targets = {
        (team, report.id): report.target
        for team, coach in match.tick.coaches.items()
        for report in coach.report().robots
    }
    for robot in match.simulator.truth().robots:
        target = targets.get((robot.team, robot.id))
        should_move = target is not None and target.distance(robot.position) > 0.3
        then, since = resting.get(robot.name, (robot, now))
        moved, overdue = then.position.distance(robot.position) > 0.05, now - since > _FROZEN_AFTER
        frozen += overdue
        if moved or overdue or not should_move or match.game.phase is not Phase.PLAY:
            then, since = robot, now
        resting[robot.name] = then, since
    return frozen


def measure(quick: bool) -> Iterator[Figure]:
    matches, found, memory = 3 if quick else 300, Counter[str](), []
    for seed in range(matches):
        breaches = +soak(seed, MATCH_SECONDS)
        for breach, count in breaches.items():
            yield Figure(f"{breach} in soak({seed}, {MATCH_SECONDS})", count, "", "0")
        found.update(breaches)
        memory.append(psutil.Process().memory_info().rss / 1e6)
    yield Figure("play with faults, without an exception", matches * MATCH_SECONDS / 3600, "h")
    for breach in ("commands out of limits", "commands to move in a halt", "late stops"):
        yield Figure(breach, found[breach], "", "0")
    yield Figure("frozen robots", found["frozen robots"], "", "0")
    yield Figure("memory gained in the second half", memory[-1] - memory[matches // 2], "MB")

    presets, alarms = preset_names(), 0
    for seed in range(matches):
        for alarm in false_alarms(preset := presets[seed % len(presets)], seed, MATCH_SECONDS):
            alarms += 1
            yield Figure(f"{preset}, seed {seed}: {alarm}", 1, "", "0")
    yield Figure("play without faults", matches * MATCH_SECONDS / 3600, "h")
    yield Figure("sound robots held or cut off", alarms, "", "0")
