"""The cameras over the simulated field."""

from collections.abc import Sequence
from math import inf
from statistics import NormalDist
from typing import Any

import numpy as np

from coach.model.detections import BallDetection, CameraFrame, RobotDetection
from coach.settings import Settings
from coach.teams import Team
from drivers.simulator.physics.entry import develop
from drivers.simulator.physics.optics import BALL, DRAWS
from drivers.simulator.physics.state import Lens, Pose, Sighting, Table
from drivers.simulator.start import Timing

MAX_ROBOTS = 32
BACKLOG = 8  # steps for which an uncollected frame is kept

_new = tuple.__new__


class Cameras:
    """Physics leaves each step's poses on `film`. They become frames once the delay is over."""

    def __init__(self, settings: Settings, timing: Timing, seed: int) -> None:
        simulator = settings.simulator
        self._lenses = _hang(settings)
        self._timing = timing
        self._lag = timing.shutter[0]
        self._frames_per_step = min((simulator.camera_rate or inf) / simulator.rate, 1.0)
        self._next_step = 0
        self._chance = np.random.default_rng(seed)
        self._noise = np.empty((simulator.cameras, 0, DRAWS))
        self._sightings = Table(Sighting, simulator.cameras * (MAX_ROBOTS + 1)).array
        self.film = Table(Pose, self._lag + BACKLOG, MAX_ROBOTS + 1).array

    def positions(self) -> dict[int, tuple[float, float, float]]:
        return dict(enumerate(self._lenses[["x", "y", "height"]].tolist()))

    def collect(
        self, steps: int, robots: Any, names: Sequence[tuple[Team, int]]
    ) -> list[CameraFrame]:
        """The frames that have arrived since the last call, now that `steps` steps are done."""
        frames: list[CameraFrame] = []
        arrived = steps - self._lag
        for step in range(max(self._next_step, arrived - BACKLOG), arrived):
            number = int(step * self._frames_per_step + 1e-9)
            if step == 0 or number > int((step - 1) * self._frames_per_step + 1e-9):
                frames += self._round(step, number, robots, names)
            self._next_step = step + 1
        return frames

    def _round(
        self, step: int, number: int, robots: Any, names: Sequence[tuple[Team, int]]
    ) -> list[CameraFrame]:
        cameras = len(self._lenses)
        if self._noise.shape[1] != len(names) + 1:
            self._noise = np.empty((cameras, len(names) + 1, DRAWS))
        self._chance.standard_normal(out=self._noise)
        count = develop(self._lenses, robots, self.film, step, self._noise, self._sightings)

        received = (step + 1 + self._lag) * self._timing.period
        captured = received - self._timing.vision_delay
        frames, balls, seen = [], [], []
        for camera in range(cameras):
            its_balls: list[BallDetection] = []
            its_robots: list[RobotDetection] = []
            balls.append(its_balls)
            seen.append(its_robots)
            frame = (camera, number, captured, captured, received, its_balls, its_robots)
            frames.append(_new(CameraFrame, frame))
        for camera, subject, x, y, heading in self._sightings[:count].tolist():
            if subject == BALL:
                balls[camera].append((x, y))
            else:
                team, robot_id = names[subject]
                seen[camera].append((team, robot_id, x, y, heading))
        return frames


def _hang(settings: Settings) -> Any:
    """A grid of cameras, each over the middle of its part of the field."""
    simulator, field, flaws = settings.simulator, settings.field, settings.simulator.flaws
    rows = 2 if simulator.cameras in (4, 6, 8) else 1
    columns = simulator.cameras // rows
    lenses = Table(Lens, simulator.cameras)
    for camera in range(simulator.cameras):
        lens, (column, row) = lenses[camera], divmod(camera, rows)
        lens.x, lens.min_x, lens.max_x = _span(column, columns, field.length, settings)
        lens.y, lens.min_y, lens.max_y = _span(row, rows, field.width, settings)
        lens.height = simulator.camera_height
        lens.position_noise, lens.heading_noise = flaws.position_noise, flaws.heading_noise
        lens.ball_threshold = _threshold(flaws.ball_dropout)
        lens.robot_threshold = _threshold(flaws.robot_dropout)
        lens.projection, lens.occlusion = flaws.projection, flaws.occlusion
    return lenses.array


def _span(index: int, parts: int, size: float, settings: Settings) -> tuple[float, float, float]:
    """The middle and the limits of one camera's view along one axis."""
    middle = size * ((index + 0.5) / parts - 0.5)
    reach = size / parts / 2 + settings.simulator.camera_overlap
    return middle, middle - reach if index else -inf, middle + reach if index < parts - 1 else inf


def _threshold(chance: float) -> float:
    """The value that a standard normal draw falls below with this chance."""
    return -inf if chance == 0 else inf if chance == 1 else NormalDist().inv_cdf(chance)
