"""How `modern` plays on physics that it was not told, on seeds that nothing was tuned on."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import loky

from coach.strategies.modern import Modern
from coach.teams import Team
from drivers.bench.figure import Figure
from drivers.bench.physics.drills import Chipper, Practice
from drivers.bench.physics.matches import play, random_physics
from drivers.match.match import Match
from drivers.settings_file import load_settings
from drivers.simulator import informed

PRESETS = ("2v2", "division-b")
FIRST_SEED = 14_000
LEARNING, PLAYING = 60.0, 120.0  # seconds
TRIALS = 6  # of each drill, on each physics
# One slow robot and two without chippers, against a fleet that is all as bad as its worst.
_MIXED = {
    "blue": {
        "robots": {"per_robot": {3: {"max_speed": 1.5}}},
        "kick": {"per_robot": {1: {"chip": False}, 4: {"chip": False}}},
    },
    "yellow": {"robots": {"max_speed": 1.5}, "kick": {"chip": False}},
}


def against_informed(preset: str, drilled: range, seed: int) -> Counter[str]:
    """Blue learns for a minute and then plays on, against a team that was told the truth."""
    settings = informed(random_physics(preset), seed, [Team.YELLOW])
    match = Match(config=settings, seed=seed, duration=2 * (LEARNING + PLAYING))  # one half
    opening = play(match, LEARNING)
    counts = drill(Practice(match, Random(seed))) if seed in drilled else Counter()
    counts.update({key: opening[key] for key in ("kicks", "too fast")})
    counts.update(play(match, PLAYING))
    return counts


def drill(practice: Practice) -> Counter[str]:
    shots = practice.first_touches(Modern(), TRIALS)
    return Counter(
        trials=TRIALS,
        taken=TRIALS - shots.count(None),
        on_target=shots.count(True),
        received=sum(practice.passes(Modern(), TRIALS)),
        landed=sum(abs(share - 1) <= 0.1 for share in practice.chips(Chipper(), TRIALS)),
    )


def against_grsim_believer(preset: str, seed: int) -> Counter[str]:
    settings = informed(random_physics(preset), seed, [Team.BLUE])
    settings = settings.overridden({"yellow": {"learn": False}})
    return play(Match(config=settings, seed=seed, duration=PLAYING), PLAYING)


def mixed_fleet(seed: int) -> Counter[str]:
    settings = load_settings("division-b").overridden(_MIXED)
    return play(Match(config=settings, seed=seed, duration=PLAYING), PLAYING)


def _total(job: Callable[[int], Counter[str]], count: int) -> Counter[str]:
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    return sum(loky.get_reusable_executor().map(job, seeds), Counter())


def _share(name: str, part: int, whole: int, target: str = "") -> Figure:
    return Figure(name, 100 * part / max(whole, 1), f"% of {whole}", target)


def _ratio(name: str, goals: Counter[str]) -> Figure:
    score = f"({goals['for']}:{goals['against']})"
    return Figure(name, goals["for"] / max(goals["against"], 1), f"to 1 {score}", "at least 2")


def measure(quick: bool) -> Iterator[Figure]:
    physics, matches = (2, 2) if quick else (50, 200)
    for preset in PRESETS:
        drilled = range(FIRST_SEED, FIRST_SEED + physics)
        n = _total(partial(against_informed, preset, drilled), matches)
        yield _share(f"{preset}: shots taken with the first touch", n["taken"], n["trials"])
        yield _share(f"{preset}: on target, empty goal", n["on_target"], n["taken"], "at least 90")
        yield _share(f"{preset}: forced passes received", n["received"], n["trials"], "at least 95")
        yield _share(f"{preset}: chips within 10%", n["landed"], n["trials"], "at least 80")
        goals = n["for"] + n["against"]
        yield _share(f"{preset}: goals against an informed team", n["for"], goals, "at least 45")
        yield _share(f"{preset}: kicks over 6.5 m/s", n["too fast"], n["kicks"], "under 0.1")
        believer = _total(partial(against_grsim_believer, preset), physics)
        yield _ratio(f"{preset}: informed team against one that believes in grSim", believer)
    yield _ratio("mixed fleet against one held to its worst robot", _total(mixed_fleet, physics))
