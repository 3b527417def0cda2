"""Many fields stepped by the simulator's kernel alone: velocity actions and exact sensing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.learning.actions import velocity_scale
from coach.learning.state import Flags, Numbers
from coach.learning.tasks import Starts, ball_lines
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee.state import GameState, Phase
from coach.snapshot import Snapshot
from coach.teams import PerTeam, Team
from drivers.environments.football.fields import Fields
from drivers.environments.football.kernels import start_fields, step_fields
from drivers.simulator import Simulator
from drivers.simulator.physics.ball import RANDOM_STATES

PHYSICS_DRAWS = 512  # where the simulator draws its physics at random, each episode picks one


class KernelFields(Fields):
    MOST = 100_000

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        settings, count = self.settings, len(self.truth)
        random = settings.simulator.physics != "grsim" or settings.simulator.motor_imbalance
        seeds = range(PHYSICS_DRAWS if random else 1)
        params, balls, robots, queues, histories = zip(*map(self._tables, seeds), strict=True)
        self._blanks = tuple(map(_stack, (params, balls, robots, queues)))
        self._fields = tuple(table[np.zeros(count, int)] for table in self._blanks)
        self._history = histories[0]  # for cameras, which nobody reads here
        self._ticks = np.zeros(count, np.int64)
        self._last_tick = round(self.seconds * settings.simulator.rate)
        self._commanded = np.zeros((count, len(self.agents), 2), np.complex128)  # velocity, turn
        self._scale, self._lines = velocity_scale(settings.blue), ball_lines(settings)
        own = settings.blue.robots
        self._limits = np.array(
            [
                (r.max_speed, r.max_acceleration, r.max_turn_rate, r.max_turn_acceleration)
                for r in (own, own.with_ball)
            ]
        )

    def start(self, which: NDArray[np.intp], starts: Starts, rng: np.random.Generator) -> None:
        draws = rng.integers(1, RANDOM_STATES, len(which))
        start_fields(self._fields, which, self._blanks, draws, starts, self.truth)
        self._ticks[which] = self._commanded[which] = self.time_is_up[which] = 0

    def step(self, actions: Numbers, playing: Flags) -> None:
        settings = self.settings
        step_fields(
            self._fields,
            self._history,
            self._ticks,
            playing,
            actions * self._scale,
            self._commanded,
            self._limits,
            settings.blue.kick.cooldown,
            self.options.ticks_per_step,
            self._lines,
            self.truth,
        )
        self.time_is_up = self._ticks >= self._last_tick

    def snapshot(self, field: int) -> Snapshot:
        settings, (_, balls, bodies, _) = self.settings, self._fields
        robots = tuple(
            Robot(robot.team, robot.id, Vec(x, y), heading)
            for robot, (x, y, heading) in zip(
                self.robots, bodies[field][["x", "y", "heading"]].tolist(), strict=True
            )
        )
        ball = Ball(Vec(*balls[field][["x", "y"]].item()))
        time = float(self._ticks[field] / settings.simulator.rate)
        return Snapshot(
            scene=Scene(time, ball, robots),
            field=settings.field,
            game=GameState(Phase.PLAY, time_left=max(self.seconds - time, 0.0)),
            names=PerTeam(settings.blue.name, settings.yellow.name),
            teams=(),
            robot_radius=settings.blue.robots.radius,
            ball_radius=settings.ball.radius,
        )

    def _tables(self, seed: int) -> tuple[Any, ...]:
        """A fresh simulator's arrays, with only our robots and in our order."""
        params, ball, robots, queue, history = Simulator(self.settings, seed).tables()
        everyone = [(team, number) for team in Team for number in self.settings.team(team).ids]
        rows = [everyone.index(robot) for robot in self.robots]
        return params, ball, robots[rows], queue[:, rows], history


def _stack(tables: tuple[Any, ...]) -> Any:
    """Keeps the very same dtype, which Numba then recognises at once."""
    stacked = np.empty((len(tables), *tables[0].shape), tables[0].dtype)
    for index, table in enumerate(tables):
        stacked[index] = table
    return stacked
