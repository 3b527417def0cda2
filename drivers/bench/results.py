"""Who beats whom: full-length tournaments, on seeds that nothing was tuned on."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from drivers.batch.runner import RunOptions
from drivers.bench.figure import Figure
from drivers.tournament.report import Report
from drivers.tournament.round_robin import RoundRobin

_SEED = 5000
_SPARRING = ("basic", "brian", "dteam")
_RIVALS = ("classic", "subsumption", *_SPARRING)
# The 2v2 preset with 80 ms of latency, on a carpet and with kickers that its settings do not know.
_MISMATCHED = {
    "slow ball": "simulator = {ball_friction = 1.2, kicker_strength = 0.8}\n"
    "latency = {vision = 0.06, command = 0.02}",
    "fast ball": "simulator = {ball_friction = 0.8, kicker_strength = 1.2}\n"
    "latency = {vision = 0.06, command = 0.02}",
    "slow ball, latency unknown": "simulator = {ball_friction = 1.2, kicker_strength = 0.8, "
    "vision_delay = 0.06, command_delay = 0.02}",
}
_PLANS = (
    RoundRobin(("classic", "classic"), 20, _SEED),
    RoundRobin(("classic", "idle"), 20, _SEED),
    RoundRobin(("modern", "modern"), 20, _SEED),
    *(RoundRobin(("modern", rival), 100, _SEED) for rival in _RIVALS),
    *(RoundRobin(("modern", "classic"), 20, _SEED, name) for name in (*_MISMATCHED, "2v2-cheap")),
    *(RoundRobin(("modern", rival), 20, _SEED, "division-b", 300) for rival in (*_RIVALS, "idle")),
    *(RoundRobin(("subsumption", rival), 20, 7000, "soccerbots", 600) for rival in _SPARRING),
)


def measure(quick: bool) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for plan in _PLANS:
            name = "{} v {}, {}".format(*plan.strategies, plan.config)
            if plan.config in _MISMATCHED:
                file = Path(folder, "mismatched.toml")
                file.write_text(f'extends = "2v2"\n{_MISMATCHED[plan.config]}\n')
                plan = plan._replace(config=str(file))
            yield from _figures(name, plan._replace(matches=2, duration=20) if quick else plan)


def _figures(name: str, plan: RoundRobin) -> Iterator[Figure]:
    run = plan.play(RunOptions())
    run.check_complete()
    record = Report(plan, run.outcomes).pairings[0].both
    yield Figure(f"{name}: won", record.standing.won, f"of {plan.matches}")
    yield Figure(f"{name}: goals for", record.goals_for, "")
    yield Figure(f"{name}: goals against", record.goals_against, "")
    for key in ("fouls", "stalls"):
        yield Figure(f"{name}: {key}", record.per_match[key], "a match")
