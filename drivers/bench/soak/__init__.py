"""Hours of play on a simulated field, through the supervisor and the link's logic.

With faults, robots must stop in time and the score must be kept. Without, none may be cut off.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from coach.commands import STOP
from drivers.backends.simulated_field import SimulatedField
from drivers.bench.figure import Figure
from drivers.bench.soak.breaches import BREACHES, LATE_STOP, Inspector
from drivers.bench.soak.controller import Controller
from drivers.bench.soak.faults import NO_FAULT, draw_fault
from drivers.bench.soak.field import FaultyField
from drivers.bench.soak.field_day import FieldDay
from drivers.bench.soak.storage import full_disk
from drivers.radio.codecs import narrowed
from drivers.settings_file import load_settings, preset_names
from drivers.simulator import Simulator

MATCH_SECONDS = 120
_FAULT_EVERY, _HANG_EVERY = 4.0, 40.0  # seconds, on average
_CALL_EVERY, _CALL_IN_FAULT_EVERY = 15.0, 3.0
_LONGEST_FAULT = 4.0


def false_alarms(preset: str, seed: int, seconds: float) -> list[str]:
    """Play with sound robots and cameras, and list each time that one was held during play."""
    settings = narrowed(load_settings(preset))
    field = SimulatedField(settings, Simulator(settings, seed))
    day = FieldDay(field, Random(f"{preset} {seed}"), seed, seconds)
    alarms, known = [], set[str]()
    while not day.match.game.over:
        day.referee()
        day.match.advance()
        notices = set() if day.match.game.halted else set(day.match.tick.supervisor.notices())
        alarms += [f"at {field.clock():.2f} s, {notice}" for notice in sorted(notices - known)]
        known = notices
    return alarms


def soak(seed: int, seconds: float) -> Counter[str]:
    """Play one match with random faults, and count what must never happen. Errors pass through.

    Of every three seeds, one match is under a game controller and another is recorded.
    """
    random = Random(seed)
    settings = narrowed(load_settings(random.choice(preset_names())))
    field = FaultyField(settings, Simulator(settings, seed))
    controller = Controller(field) if seed % 3 == 1 else None
    with TemporaryDirectory() as folder:
        recording = Path(folder, "soak.log") if seed % 3 == 2 else None
        day = FieldDay(field, random, seed, seconds, controller, recording)
        with day.match:
            return _play_with_faults(day, field, random)


def _play_with_faults(day: FieldDay, field: FaultyField, random: Random) -> Counter[str]:
    match, simulator, inspector = day.match, field.simulator, Inspector(day, field)
    ends = 0.0
    while not match.game.over:
        if field.fault is NO_FAULT:
            day.referee()
            if day.happens(_HANG_EVERY):
                field.hang(length := random.uniform(0, 1))
                moving = any(c != STOP for own in field.sent.values() for c in own.values())
                inspector.found[LATE_STOP] += moving and length > 0.25
            elif day.happens(_FAULT_EVERY):
                field.inflict(draw_fault(random, match, bool(day.controller), bool(day.recording)))
                ends = simulator.time + random.uniform(0, _LONGEST_FAULT)
        if day.happens(_CALL_EVERY if field.fault is NO_FAULT else _CALL_IN_FAULT_EVERY):
            day.random_call()
        with full_disk(day.recording if field.fault.full_disk else None):
            match.advance()
        inspector.check_tick()
        if field.fault is not NO_FAULT and simulator.time >= ends:
            inspector.check_recording()
            field.inflict(NO_FAULT)
    return inspector.found


def measure(quick: bool) -> Iterator[Figure]:
    matches, found, memory = 3 if quick else 300, Counter[str](), []
    for seed in range(matches):
        breaches = +soak(seed, MATCH_SECONDS)
        for breach, count in breaches.items():
            yield Figure(f"{breach} in soak({seed}, {MATCH_SECONDS})", count, "", "0")
        found.update(breaches)
        memory.append(psutil.Process().memory_info().rss / 1e6)
    yield Figure("play with faults, without an exception", matches * MATCH_SECONDS / 3600, "h")
    yield from (Figure(breach, found[breach], "", "0") for breach in BREACHES)
    yield Figure("memory gained in the second half", memory[-1] - memory[matches // 2], "MB")

    presets, alarms = preset_names(), 0
    for seed in range(matches):
        for alarm in false_alarms(preset := presets[seed % len(presets)], seed, MATCH_SECONDS):
            alarms += 1
            yield Figure(f"{preset}, seed {seed}: {alarm}", 1, "", "0")
    yield Figure("play without faults", matches * MATCH_SECONDS / 3600, "h")
    yield Figure("sound robots held or cut off", alarms, "", "0")
