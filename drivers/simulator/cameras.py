"""The cameras over the simulated field."""

from collections.abc import Sequence
from math import inf
from statistics import NormalDist
from typing import Any

import numpy as np

from coach.model.detections import BallDetection, CameraFrame, RobotDetection
from coach.settings import Settings
from coach.teams import Team
from drivers.simulator.physics.optics import BALL, DRAWS, detect
from drivers.simulator.physics.state import Camera, Detection, Pose, Table
from drivers.simulator.start import Timing

MAX_ROBOTS = 32
BACKLOG = 8  # steps for which an uncollected frame is kept


class Cameras:
    """Turns the poses that each step writes to `history` into frames, after the vision delay."""

    def __init__(self, settings: Settings, timing: Timing, seed: int) -> None:
        simulator = settings.simulator
        self._cameras = _camera_grid(settings)
        self.positions = dict(enumerate(self._cameras[["x", "y", "height"]].tolist()))
        self._timing = timing
        self._lag = timing.shutter[0]
        self._frames_per_step = min((simulator.camera_rate or inf) / simulator.rate, 1.0)
        self._next_step = 0
        self._random = np.random.default_rng(seed)
        self._noise = np.empty((simulator.cameras, 0, DRAWS))
        self._detections = Table(Detection, simulator.cameras * (MAX_ROBOTS + 1)).array
        self.history = Table(Pose, self._lag + BACKLOG, MAX_ROBOTS + 1).array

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
        cameras = len(self._cameras)
        if self._noise.shape[1] != len(names) + 1:
            self._noise = np.empty((cameras, len(names) + 1, DRAWS))
        self._random.standard_normal(out=self._noise)
        count = detect(self._cameras, robots, self.history, step, self._noise, self._detections)

        received = (step + 1 + self._lag) * self._timing.period
        captured = received - self._timing.vision_delay
        balls: list[list[BallDetection]] = [[] for _ in range(cameras)]
        seen: list[list[RobotDetection]] = [[] for _ in range(cameras)]
        for camera, subject, x, y, heading in self._detections[:count].tolist():
            if subject == BALL:
                balls[camera].append((x, y))
            else:
                team, robot_id = names[subject]
                seen[camera].append((team, robot_id, x, y, heading))
        times = captured, captured, received
        return [CameraFrame(n, number, *times, balls[n], seen[n]) for n in range(cameras)]


def _camera_grid(settings: Settings) -> Any:
    """A grid of cameras, each over the middle of its part of the field."""
    simulator, field, flaws = settings.simulator, settings.field, settings.simulator.flaws
    rows = 2 if simulator.cameras in (4, 6, 8) else 1
    columns = simulator.cameras // rows
    cameras = Table(Camera, simulator.cameras)
    for number in range(simulator.cameras):
        camera, (column, row) = cameras[number], divmod(number, rows)
        camera.x, camera.min_x, camera.max_x = _span(column, columns, field.length, settings)
        camera.y, camera.min_y, camera.max_y = _span(row, rows, field.width, settings)
        camera.height = simulator.camera_height
        camera.position_noise, camera.heading_noise = flaws.position_noise, flaws.heading_noise
        camera.ball_threshold = _threshold(flaws.ball_dropout)
        camera.robot_threshold = _threshold(flaws.robot_dropout)
        camera.projection, camera.occlusion = flaws.projection, flaws.occlusion
    return cameras.array


def _span(index: int, parts: int, size: float, settings: Settings) -> tuple[float, float, float]:
    """The middle and the limits of one camera's view along one axis."""
    middle = size * ((index + 0.5) / parts - 0.5)
    reach = size / parts / 2 + settings.simulator.camera_overlap
    return middle, middle - reach if index else -inf, middle + reach if index < parts - 1 else inf


def _threshold(chance: float) -> float:
    """The value that a standard normal draw falls below with this chance."""
    return -inf if chance == 0 else inf if chance == 1 else NormalDist().inv_cdf(chance)
