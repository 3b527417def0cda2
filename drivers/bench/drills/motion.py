"""Drills without the ball."""

from collections.abc import Callable
from math import pi
from random import Random

from coach import skills
from coach.model.geometry import Vec
from coach.model.intent import Intent, Intents
from coach.model.world import World
from coach.motion.navigator import Navigator
from coach.settings import Settings
from coach.strategy import Strategy
from drivers.bench.drills.bounds import least_time_to_arrive
from drivers.config.strategy_file import load_strategy
from drivers.match.scenario import Scenario

ARRIVED = 0.01
_BALL_OUT_OF_THE_WAY = (1.25, 0.93)


class Errand(Strategy):
    """Go to a point with another strategy's navigation."""

    def __init__(self, strategy: str, target: Vec) -> None:
        self._strategy, self._target = load_strategy(strategy), target

    def navigator(self, settings: Settings) -> Navigator:
        return self._strategy.navigator(settings)

    def play(self, world: World) -> Intents:
        return {robot.id: skills.go_to(world, robot, self._target) for robot in world.ours}


class Traffic(Strategy):
    """Each robot shuttles across the field at its own speed, and gives way to nobody."""

    def __init__(self, speeds: list[float]) -> None:
        self._speeds = speeds

    def play(self, world: World) -> Intents:
        intents = {}
        for robot in world.ours:
            if robot.position.y * self._speeds[robot.id] > 0.75 * abs(self._speeds[robot.id]):
                self._speeds[robot.id] *= -1
            velocity = Vec(0.0, self._speeds[robot.id])
            intents[robot.id] = Intent(
                robot.position, robot.heading, "", velocity, avoid_robots=False
            )
        return intents


def go_to_point(
    stage: Callable[..., Scenario], strategy: str, settings: Settings, random: Random, tight: bool
) -> dict[str, float]:
    start = target = Vec(0.0, 0.0)
    while start.distance(target) < 0.4:
        start, target = (Vec(random.uniform(-0.85, 0.85), random.uniform(-0.8, 0.8)) for _ in "ab")
    pose = (*start, start.bearing(Vec(*_BALL_OUT_OF_THE_WAY)) + random.uniform(-1, 1))
    scenario = stage(Errand(strategy, target), ours={0: pose}, ball=_BALL_OUT_OF_THE_WAY)
    bound = least_time_to_arrive(start.distance(target), ARRIVED, settings)
    end = scenario.run(1.5 * bound + 0.5)
    away = [m.time for m in scenario.history if m.ours[0].position.distance(target) > ARRIVED]
    return {
        "time over the bound": (away[-1] + scenario.match.simulator.period) / bound - 1,
        "stopped within 1 cm": end.ours[0].position.distance(target) <= ARRIVED,
    }


def cross_traffic(
    stage: Callable[..., Scenario], strategy: str, settings: Settings, random: Random, tight: bool
) -> dict[str, float]:
    start, target = (Vec(x, random.uniform(-0.7, 0.7)) for x in (-0.85, 0.85))
    lanes = {n: (x, random.uniform(-0.7, 0.7), pi / 2) for n, x in enumerate((-0.3, 0.3))}
    speeds = [random.choice((-1, 1)) * random.uniform(0.75 if tight else 0.3, 0.9) for _ in lanes]
    scenario = stage(
        Errand(strategy, target),
        ours={0: start},
        theirs=lanes,
        opponent=Traffic(speeds),
        ball=_BALL_OUT_OF_THE_WAY,
    )
    touching, contact, arrived = 2 * settings.blue.robots.radius + 0.002, False, False
    while not arrived and (moment := scenario.step()).time < 6:
        here = moment.ours[0].position
        contact |= any(here.distance(other.position) < touching for other in moment.theirs.values())
        arrived = here.distance(target) < 0.05
    return {"contact": contact, "arrived": arrived}
