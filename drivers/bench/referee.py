"""What the umpire costs in each tick of open play."""

from collections.abc import Iterator
from time import process_time

from coach.model.geometry import Vec
from coach.model.scene import Ball, Scene
from coach.referee.referee import Referee
from coach.referee.spots import line_up
from coach.referee.state import Phase
from drivers.bench.figure import Figure
from drivers.settings_file import load_settings

PERIOD = 1 / 60


def measure(quick: bool) -> Iterator[Figure]:
    for preset in ("2v2", "division-a"):
        yield Figure(f"umpire tick, {preset}", _tick(preset, 3_000 if quick else 30_000), "µs")


def _tick(preset: str, count: int) -> float:
    settings = load_settings(preset)
    referee = Referee(settings, duration=1e6, automatic=True, can_place=False)
    robots = line_up(settings, referee.state, None)
    now = 0.0
    while referee.state.phase is not Phase.PLAY:
        now += PERIOD
        referee.update(Scene(now, Ball(Vec(0.0, 0.0)), robots), now)
    # To and fro along the halfway line, so that play never stops.
    balls = [Ball(Vec(0.0, abs(i % 120 - 60) * PERIOD - 0.5), Vec(0.0, 1.0)) for i in range(count)]
    scenes = [Scene(now + i * PERIOD, ball, robots) for i, ball in enumerate(balls)]
    started = process_time()
    for scene in scenes:
        referee.update(scene, scene.time)
    return (process_time() - started) / count * 1e6
