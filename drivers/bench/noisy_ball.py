"""The tracker on a minute of the real grSim with 3 mm of noise, whose true ball is known."""

import csv
import gzip
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from coach.model.detections import CameraFrame, Geometry
from coach.model.geometry import Vec
from coach.model.scene import Scene
from coach.settings import Settings
from coach.teams import Team
from coach.tracking import Tracker

RECORDING = Path(__file__).with_name("data") / "grsim-noisy-ball.csv.gz"
RATE = 60

_CAMERAS = {
    camera: (0.675 * x, 0.5 * y, 4.0)
    for camera, (x, y) in enumerate([(1, 1), (1, -1), (-1, -1), (-1, 1)])
}


class Replay(NamedTuple):
    """The tracker's scenes and the ball's true positions, by frame number."""

    scenes: dict[int, Scene]
    truth: dict[int, Vec]

    def position_errors(self) -> list[float]:
        return [self.scenes[n].ball.position.distance(spot) for n, spot in self.truth.items()]

    def velocity_errors(self, ahead: int) -> list[float]:
        """Against the true motion from the frame before to `ahead` frames on."""
        truth, rate = self.truth, RATE / (1 + ahead)
        return [
            self.scenes[n].ball.velocity.distance((truth[n + ahead] - truth[n - 1]) * rate)
            for n in truth
            if n - 1 in truth and n + ahead in truth
        ]


def replay(settings: Settings) -> Replay:
    balls, robots, truth = defaultdict(list), defaultdict(list), {}
    with gzip.open(RECORDING, "rt") as file:
        for row in csv.DictReader(file):
            key, name = (int(row["frame"]), int(row["camera"])), row["object"]
            x, y = float(row["x_mm"]) / 1000, float(row["y_mm"]) / 1000
            if name == "ball":
                balls[key].append((x, y))
                truth[key[0]] = Vec(float(row["true_x_mm"]), float(row["true_y_mm"])) / 1000
            else:
                heading = float(row["heading_mrad"]) / 1000
                robots[key].append((Team(name[:-1]), int(name[-1]), x, y, heading))
    tracker, scenes = Tracker(settings), {}
    tracker.set_geometry(Geometry({}, _CAMERAS))
    for n in range(min(truth), max(truth) + 1):
        t = n / RATE
        tracker.observe([CameraFrame(c, n, t, t, t, balls[n, c], robots[n, c]) for c in _CAMERAS])
        scenes[n] = tracker.estimate()
    return Replay(scenes, truth)
