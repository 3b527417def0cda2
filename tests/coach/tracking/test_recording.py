"""A minute of the real grSim with 3 mm of noise: the ball, and the robots that come near it."""

import csv
import gzip
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from coach.detections import CameraFrame, Geometry
from coach.teams import Team
from coach.tracking import Tracker

RATE = 60
CAMERAS = {0: (0.675, 0.5, 4), 1: (0.675, -0.5, 4), 2: (-0.675, -0.5, 4), 3: (-0.675, 0.5, 4)}


@pytest.fixture(scope="module")
def replay(settings):
    """The tracker's scenes and the ball's true positions, by frame number."""
    balls, robots, truth = defaultdict(list), defaultdict(list), {}
    with gzip.open(Path(__file__).with_name("grsim-noisy-ball.csv.gz"), "rt") as file:
        for row in csv.DictReader(file):
            key, name = (int(row["frame"]), int(row["camera"])), row["object"]
            x, y = float(row["x_mm"]) / 1000, float(row["y_mm"]) / 1000
            if name == "ball":
                balls[key].append((x, y))
                truth[key[0]] = complex(float(row["true_x_mm"]), float(row["true_y_mm"])) / 1000
            else:
                heading = float(row["heading_mrad"]) / 1000
                robots[key].append((Team(name[:-1]), int(name[-1]), x, y, heading))
    tracker, scenes = Tracker(settings), {}
    tracker.set_geometry(Geometry({}, CAMERAS))
    for n in range(min(truth), max(truth) + 1):
        t = n / RATE
        tracker.observe([CameraFrame(c, n, t, t, t, balls[n, c], robots[n, c]) for c in CAMERAS])
        scenes[n] = tracker.estimate()
    return scenes, truth


def test_the_ball_is_placed_within_2_3_mm_at_the_median(replay):
    scenes, truth = replay
    assert np.median([abs(complex(*scenes[n].ball.position) - truth[n]) for n in truth]) <= 0.0023


@pytest.mark.parametrize("ahead", [0, 1], ids=["backward", "central"])
def test_the_velocity_matches_the_truths_differences(replay, ahead):
    scenes, truth = replay
    errors = [
        abs(
            complex(*scenes[n].ball.velocity)
            - (truth[n + ahead] - truth[n - 1]) * RATE / (1 + ahead)
        )
        for n in truth
        if n - 1 in truth and n + ahead in truth
    ]
    assert np.median(errors) <= 0.04
    assert np.percentile(errors, 95) <= 0.18


def test_only_the_one_chip_is_taken_for_a_chip(replay):
    flying = [n / RATE for n, scene in replay[0].items() if scene.ball.height > 0.03]
    assert 30.8 < min(flying) < 31.1
    assert 31.2 < max(flying) < 31.6


def test_possession_does_not_flicker(replay):
    held = [any(robot.has_ball for robot in scene.robots) for scene in replay[0].values()]
    changes = np.flatnonzero(np.diff(held))
    assert 34 <= len(changes) <= 44  # the ball is fetched 18 times, and touched a few more
    assert np.sum(np.diff(changes) < 4) <= 2
