"""How right and how quick the tracker is, in scripted play on the embedded simulator."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from time import perf_counter

import numpy as np

from coach.commands import Command
from coach.model.geometry import ZERO, Vec, clamp, wrap
from coach.model.scene import Ball, Placement, Robot, Scene
from coach.settings import Settings
from coach.teams import Team
from coach.tracking import Tracker
from drivers.bench import noisy_ball
from drivers.bench.figure import Figure
from drivers.settings_file import load_settings
from drivers.simulator import Simulator

Errors = dict[str, list[float]]


class Kickabout:
    """Each team's first robot fetches, carries and kicks the ball, while the rest run about.

    It steers from the tracker's view, as hard as the settings allow.
    """

    def __init__(self, settings: Settings, seed: int, chips: bool) -> None:
        self._settings = settings
        self._chance = Random(seed)
        self._chips = chips
        self._targets: dict[str, Vec] = {}
        self._velocities: dict[str, Vec] = defaultdict(lambda: ZERO)

    def command(self, robot: Robot, ball: Ball, period: float) -> Command:
        team, field, chance = self._settings.team(robot.team), self._settings.field, self._chance
        if robot.name not in self._targets or chance.random() < period / 1.5:
            x, y = chance.uniform(-0.4, 0.4), chance.uniform(-0.4, 0.4)
            self._targets[robot.name] = Vec(x * field.length, y * field.width)
        fetching = robot.id == team.ids[0] and not robot.has_ball
        target = ball.position if fetching else self._targets[robot.name]
        way, limits = target - robot.position, team.robots

        wanted = way.unit() * min(limits.max_speed, 2.5 * way.length)
        velocity = self._velocities[robot.name]
        velocity += (wanted - velocity).capped(limits.max_acceleration * period)
        self._velocities[robot.name] = velocity
        rate = limits.max_turn_rate
        turn = clamp(6 * wrap(way.angle - robot.heading), -rate, rate)
        kicks = robot.has_ball and chance.random() < period / 0.6
        kick = chance.uniform(0.3, 0.7) * team.kick.max_power if kicks else 0.0
        chip = kick if self._chips and kicks and chance.random() < 0.5 else 0.0
        return Command(*velocity.rotated(-robot.heading), turn, kick, chip, dribble=True)


def rehearse(settings: Settings, seconds: float, seed: int = 0, chips: bool = False) -> Errors:
    """Play, and compare blue's every view with the truth at the moment that it predicts."""
    simulator, tracker = Simulator(settings, seed), Tracker(settings)
    tracker.set_geometry(simulator.geometry())
    play, period = Kickabout(settings, seed, chips), simulator.period
    views, truths = [], []
    errors: Errors = defaultdict(list)
    for step in range(round(seconds / period)):
        if step % round(6 / period) == 0:  # out of whatever scrum it has ended in
            simulator.place(placement := Placement(Ball(ZERO)))
            tracker.placed(placement)
        frames, now = simulator.frames(), simulator.time
        started = perf_counter()
        tracker.observe(frames)
        blue = tracker.view(Team.BLUE, now)
        errors["tick"].append(perf_counter() - started)
        views.append(blue)
        truths.append(simulator.truth())
        for team, scene in (Team.BLUE, blue), (Team.YELLOW, tracker.view(Team.YELLOW, now)):
            own = (robot for robot in scene.robots if robot.team is team)
            commands = {robot.id: play.command(robot, scene.ball, period) for robot in own}
            simulator.send(team, commands)
            tracker.record(team, commands, now)
        simulator.step()

    whole, share = divmod(simulator.physics.command_delay / period, 1)
    ahead = truths[int(whole) :]
    for view, before, after in list(zip(views, ahead, ahead[1:], strict=False))[30:]:
        _compare(view, before, after, share, errors)
    return errors


def _compare(view: Scene, before: Scene, after: Scene, share: float, errors: Errors) -> None:
    def miss(name: str, value: Vec, first: Vec, second: Vec) -> None:
        errors[name].append(value.distance(first.between(second, share)))

    seen = {robot.name: robot for robot in view.robots}
    for first, second in zip(before.robots, after.robots, strict=True):
        robot, whose = seen[first.name], "own" if first.team is Team.BLUE else "opponent"
        miss(f"{whose} position", robot.position, first.position, second.position)
        miss(f"{whose} velocity", robot.velocity, first.velocity, second.velocity)
        heading = first.heading + wrap(second.heading - first.heading) * share
        errors[f"{whose} heading"].append(abs(wrap(robot.heading - heading)))
        errors[f"{whose} spin"].append(
            abs(robot.spin - first.spin - (second.spin - first.spin) * share)
        )
    ball, first_ball, second_ball = view.ball, before.ball, after.ball
    miss("ball position", ball.position, first_ball.position, second_ball.position)
    miss("ball velocity", ball.velocity, first_ball.velocity, second_ball.velocity)
    if first_ball.height > 0.1:
        errors["chip height"].append(abs(ball.height - first_ball.height))
    elif first_ball.height == 0:
        errors["false chip"].append(ball.height > 0.05)
    holders = {robot.name for robot in before.robots if robot.has_ball}
    if len(holders) < 2:
        errors["wrong holder"].append(holders != {r.name for r in view.robots if r.has_ball})


def measure(quick: bool) -> Iterator[Figure]:
    seconds = 20 if quick else 120
    errors = rehearse(load_settings("2v2"), seconds, chips=True)
    for name, unit, scale in (
        ("own position", "mm", 1000),
        ("own velocity", "m/s", 1),
        ("own heading", "rad", 1),
        ("opponent position", "mm", 1000),
        ("ball position", "mm", 1000),
        ("ball velocity", "m/s", 1),
    ):
        yield Figure(
            f"Predicted {name}, median error", float(np.median(errors[name]) * scale), unit
        )
    for preset, size, limit in (("2v2", 2, 80), ("division-a", 11, 400)):
        for cameras, label in ((1, "1 camera"), (8, "8 cameras")):
            settings = load_settings(preset).overridden({"simulator": {"cameras": cameras}})
            ticks = rehearse(settings, seconds / 4)["tick"]
            median, slowest = (np.percentile(ticks, [50, 99]) * 1e6).tolist()
            name = f"Tracking {size} a side, {label}"
            yield Figure(f"{name}, median", median, "µs", f"at most {limit}")
            yield Figure(f"{name}, p99", slowest, "µs", f"at most {3 * limit}")
    yield from _on_grsims_recording()


def _on_grsims_recording() -> Iterator[Figure]:
    name = "Ball in grSim's noisy recording"
    replay = noisy_ball.replay(load_settings("2v2"))
    position = float(np.median(replay.position_errors()))
    median, worst = np.percentile(replay.velocity_errors(ahead=1), [50, 95]).tolist()
    yield Figure(f"{name}: position, median", 1000 * position, "mm", "at most 2.3")
    yield Figure(f"{name}: velocity, median", median, "m/s", "at most 0.04")
    yield Figure(f"{name}: velocity, p95", worst, "m/s", "at most 0.18")
