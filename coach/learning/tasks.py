"""The tasks: how an episode starts, when it ends, and what it pays."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from coach.learning.state import Flags, Numbers, Points, State, unit
from coach.settings import Settings

ARRIVED = 0.05  # metres from the target...
STOPPED = 0.1  # ...and m/s
SUCCESS_REWARD, FAILURE_REWARD = 3.0, -1.0


class Starts(NamedTuple):
    """One row for each episode. The robots are the agent's, its teammates and the opponents."""

    positions: Points  # [episode, robot]
    headings: Numbers
    ball: Points
    ball_velocity: Points
    target: Points


class Task(ABC):
    """Derive from this for a task of your own. Every method works on many episodes at once."""

    def seconds(self, settings: Settings) -> float:
        """The time limit: by default, three lengths of the field at full speed."""
        return 3 * settings.field.length / settings.blue.robots.max_speed

    def target(self, settings: Settings) -> complex:
        """The point that the task is about, unless a start or a policy's caller gives another."""
        return complex(settings.field.half_length)

    def start(self, count: int, robots: int, settings: Settings, rng: Generator) -> Starts:
        """By default all stand still anywhere. Starts in which bodies overlap are dropped."""
        return Starts(
            _anywhere(settings, rng, count, robots),
            rng.uniform(-np.pi, np.pi, (count, robots)),
            _anywhere(settings, rng, count),
            np.zeros(count, np.complex128),
            np.full(count, self.target(settings)),
        )

    @abstractmethod
    def result(self, state: State) -> Numbers:
        """1 for success, -1 for failure, and 0 to play on."""

    def progress(self, state: State) -> Numbers:
        """A measure of being near success. Its rise in a step is paid, to guide the search."""
        return np.zeros(len(state.position))

    def reward(self, before: State, after: State, result: Numbers) -> Numbers:
        ending = np.select([result > 0, result < 0], [SUCCESS_REWARD, FAILURE_REWARD])
        reward: Numbers = self.progress(after) - self.progress(before) + ending
        return reward


class Reach(Task):
    """Stop on a point."""

    def target(self, settings: Settings) -> complex:
        return 0j

    def start(self, count: int, robots: int, settings: Settings, rng: Generator) -> Starts:
        starts = super().start(count, robots, settings, rng)
        return starts._replace(target=_anywhere(settings, rng, count))

    def result(self, state: State) -> Numbers:
        arrived = (abs(state.target - state.position) < ARRIVED) & (abs(state.velocity) < STOPPED)
        return _result(arrived, ball_is_out(state) | _in_area(state.position, state.settings))

    def progress(self, state: State) -> Numbers:
        progress: Numbers = -np.sqrt(
            abs(state.target - state.position) / state.settings.field.half_length
        )
        return progress


class Shoot(Task):
    """Fetch the ball and score."""

    def result(self, state: State) -> Numbers:
        out = ball_is_out(state)
        scored = out & (state.ball.real > 0) & _between_posts(state)
        return _result(scored, out | _in_area(state.position, state.settings))

    def progress(self, state: State) -> Numbers:
        """Facing the goal, with the kicker near the ball and the ball near the goal."""
        kicker = state.position + state.limits.front * state.facing
        size = state.settings.field.half_length
        fetch, shot = abs(state.ball - kicker) / size, abs(state.target - state.ball) / size
        askew = abs(state.facing - unit(state.target - state.position))
        progress: Numbers = -(fetch + shot + askew / 2)
        return progress


class KeepGoal(Task):
    """Stop a shot. It is on target, and arrives about when a keeper could cross half the goal."""

    def target(self, settings: Settings) -> complex:
        return complex(-settings.field.half_length)

    def start(self, count: int, robots: int, settings: Settings, rng: Generator) -> Starts:
        starts, field = super().start(count, robots, settings, rng), settings.field
        limits, goal = settings.blue.robots, self.target(settings)
        depth = 1.5 * limits.radius + (0.0 if settings.rules.league else field.area_depth)
        starts.positions[:, 0] = (
            goal + depth + 1j * rng.uniform(-0.5, 0.5, count) * field.goal_width
        )
        starts.headings[:, 0] = rng.uniform(-0.5, 0.5, count)
        away = rng.uniform(0.8, 1.2, count) * np.exp(1j * rng.uniform(-0.6, 0.6, count))
        ball = goal + away * field.half_length
        mouth = field.goal_width / 2 - 2 * settings.ball.radius
        shot = goal + 1j * rng.uniform(-mouth, mouth, count) - ball
        crossing = (
            field.goal_width / 2 / limits.max_speed + limits.max_speed / limits.max_acceleration / 2
        )
        flight = crossing * rng.uniform(1.5, 2.5, count)
        slowing = settings.ball.roll_deceleration
        speed = np.maximum(
            abs(shot) / flight + slowing * flight / 2, np.sqrt(3 * slowing * abs(shot))
        )
        return starts._replace(ball=ball, ball_velocity=shot / abs(shot) * speed)

    def result(self, state: State) -> Numbers:
        out = ball_is_out(state)
        lost = out & (state.ball.real < 0) & _between_posts(state)
        if not state.settings.rules.league:
            lost |= _in_area(state.position, state.settings)
        return _result(~lost & (out | (state.ball_velocity.real > -STOPPED)), lost)

    def progress(self, state: State) -> Numbers:
        """Nearness to the ball's line."""
        aside = ((state.position - state.ball) * unit(state.ball_velocity).conj()).imag
        return -abs(aside) / state.settings.field.goal_width


class PlayMatch(Task):
    """A match under the umpire. The result of a step is the goals scored less those conceded."""

    def seconds(self, settings: Settings) -> float:
        return 60.0

    def result(self, state: State) -> Numbers:
        return np.zeros(len(state.position))

    def reward(self, before: State, after: State, result: Numbers) -> Numbers:
        return result


TASKS = {"reach": Reach(), "shoot": Shoot(), "keep": KeepGoal(), "match": PlayMatch()}


def ball_lines(settings: Settings) -> complex:
    """The x and y beyond which the whole ball has left the field."""
    field, radius = settings.field, settings.ball.radius
    return complex(field.half_length + radius, field.half_width + radius)


def ball_is_out(state: State) -> Flags:
    lines = ball_lines(state.settings)
    return (abs(state.ball.real) > lines.real) | (abs(state.ball.imag) > lines.imag)


def _between_posts(state: State) -> Flags:
    field = state.settings.field
    return (abs(state.ball.imag) < field.goal_width / 2) & (state.ball_height < field.goal_height)


def _in_area(points: Points, settings: Settings, slack: float = 0.0) -> Flags:
    field = settings.field
    front = field.half_length - field.area_depth - slack if field.area_depth else np.inf
    return (abs(points.real) > front) & (abs(points.imag) < field.area_width / 2 + slack)


def _result(succeeded: Flags, failed: Flags) -> Numbers:
    return np.where(succeeded, 1.0, 0.0 - failed)


def _anywhere(settings: Settings, rng: Generator, *shape: int) -> Points:
    """Uniform over the field, with room for a robot on every side, also towards the areas."""
    field, room = settings.field, 2 * settings.blue.robots.radius
    points, wrong = np.zeros(shape, np.complex128), np.ones(shape, np.bool_)
    for _ in range(100):  # so many fail only on a field that is nearly all areas
        x, y = rng.uniform(-1, 1, (2, wrong.sum()))
        points[wrong] = x * (field.half_length - room) + 1j * y * (field.half_width - room)
        if not (wrong := _in_area(points, settings, room)).any():
            break
    return points
