"""How well kicks, passes and shots are read from vision alone, and what that costs."""

import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time_ns, sleep

import psutil

from coach.analysis import Analysis, Kick, Outcome
from drivers.bench.figure import Figure
from drivers.generated import vision_pb2
from drivers.match.match import Match
from drivers.recording.log_file import Kind, LogReader, LogWriter, Record
from drivers.settings_file import load_settings

SET_UPS = (
    ("2v2", "grsim"),
    ("2v2", "carpet"),
    ("2v2-cheap", None),
    ("division-b", "grsim"),
    ("division-b", "carpet"),
)
SAME_TIME = 0.3  # seconds; vision's kick is later by the latency
KINDS: dict[str, Callable[[Kick], bool]] = {
    "passes": lambda kick: kick.outcome is Outcome.RECEIVED,
    "shots": lambda kick: kick.is_shot,
}

Event = tuple[float, str]  # the time, and the kicker's name


def measure(quick: bool) -> Iterator[Figure]:
    totals: Counter[tuple[str, str]] = Counter()
    for preset, physics in SET_UPS:
        for seed, opponent in enumerate(["modern"] if quick else ["modern", "classic"]):
            totals += compare(preset, physics, opponent, seed, 60 if quick else 300)
    for kind in ("kicks", *KINDS):
        true, found, both = (totals[kind, key] for key in ("true", "found", "both"))
        yield Figure(f"true {kind} found, of {true}", 100 * both / true, "%", "at least 95")
        yield Figure(
            f"{kind} found that are true, of {found}", 100 * both / found, "%", "at least 95"
        )
    ticks = totals["ticks", "count"]
    yield Figure("analysis of one tick", totals["ticks", "ns"] / ticks / 1000, "µs")
    yield from _report_speed((1, 4) if quick else (12, 120))


def _report_speed(lengths: Sequence[int]) -> Iterator[Figure]:
    """Of a minute's match, and of its vision played over and over for so many minutes."""
    with TemporaryDirectory() as folder:
        ours = Path(folder, "ours.log")
        with Match(config="division-b", seed=1, duration=60, record=ours) as match:
            match.run()
        yield from _report_on(ours, "our recording of 1 min")
        with LogReader(ours) as reader:
            records = [record for record in reader if record.kind == Kind.VISION]
        for minutes in lengths:
            with LogWriter(league := Path(folder, f"{minutes}.log")) as writer:
                for record in _repeated(records, 60 * minutes):
                    writer.write(record)
            yield from _report_on(league, f"a league log of {minutes} min")


def _repeated(records: list[Record], seconds: float) -> Iterator[Record]:
    first = records[0].time
    lap_time = (records[-1].time - first) / 1e9 + 1 / 60
    for lap in range(int(seconds / lap_time) + 1):
        for record in records:
            time = record.time + round(lap * lap_time * 1e9)
            if time - first > seconds * 1e9:
                return
            packet = vision_pb2.Wrapper.FromString(record.payload)
            if packet.HasField("detection"):
                packet.detection.t_capture += lap * lap_time
                packet.detection.t_sent += lap * lap_time
                packet.detection.frame_number += round(lap * lap_time * 60)
            yield Record(time, record.kind, packet.SerializeToString())


def _report_on(log: Path, name: str) -> Iterator[Figure]:
    command: list[str | Path] = [
        sys.executable,
        "-m",
        "tools",
        "report",
        log,
        "--out",
        log.with_suffix(".html"),
    ]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    memory, seconds = 0, 0.0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            memory = max(memory, process.memory_info().rss)
            seconds = sum(process.cpu_times()[:2])
        sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    yield Figure(f"coach report, division B, on {name}", seconds, "s")
    yield Figure("  its peak memory", memory / 1e6, "MB")


def compare(
    preset: str, physics: str | None, opponent: str, seed: int, duration: float
) -> Counter[tuple[str, str]]:
    """Counts of the true events, of those found from vision, and of those that are both.

    A true kick is a kicker firing at the ball. True passes and shots are read from true scenes.
    """
    settings = load_settings(preset)
    if physics:
        settings = settings.overridden({"simulator": {"physics": physics}})
    match = Match(config=settings, yellow=opponent, seed=seed, duration=duration)
    simulator, truth, vision = match.simulator, Analysis(settings), Analysis(settings)
    fired: list[Event] = []
    since_kick: dict[str, float] = {}
    true, tracked, counts = [], [], Counter[tuple[str, str]]()
    while not match.game.over:
        match.advance()
        game = match.game
        tracked.append((match.tick.tracker.estimate(), game))
        true.append(truth.observe(match.tick.scene, game))
        for robot in match.tick.scene.robots:
            since = simulator.since_kick(robot.team, robot.id)
            if since < since_kick.get(robot.name, 0.0):
                fired.append((game.clock, robot.name))
            since_kick[robot.name] = since
    started = process_time_ns()
    found = [vision.observe(scene, game) for scene, game in tracked]
    counts["ticks", "ns"], counts["ticks", "count"] = process_time_ns() - started, len(tracked)

    def events(kicks: Sequence[Kick | None], wanted: Callable[[Kick], bool]) -> list[Event]:
        return [(kick.time, kick.robot.name) for kick in kicks if kick and wanted(kick)]

    true.append(truth.kick)
    found.append(vision.kick)
    pairs = {kind: (events(true, test), events(found, test)) for kind, test in KINDS.items()}
    for kind, (real, seen) in {"kicks": (fired, events(found, bool)), **pairs}.items():
        counts[kind, "true"], counts[kind, "found"] = len(real), len(seen)
        counts[kind, "both"] = _paired(real, seen)
    return counts


def _paired(real: list[Event], seen: list[Event]) -> int:
    unpaired = list(seen)
    for time, name in real:
        for other in unpaired:
            if other[1] == name and abs(other[0] - time) < SAME_TIME:
                unpaired.remove(other)
                break
    return len(seen) - len(unpaired)
