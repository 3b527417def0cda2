"""Keeps the last seconds before each goal, packed for the page's player."""

from base64 import b64encode
from collections import deque
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from coach.analysis import Goal, Kick, Outcome
from coach.analysis.analysis import REFEREE_DELAY
from coach.analysis.outcomes import in_goal
from coach.model.geometry import wrap
from coach.model.scene import Scene
from coach.settings import Settings

PERIOD = 0.045  # seconds between a clip's frames, at least
SECONDS = 8.0
AFTER_THE_GOAL = 0.15
MOST_CLIPS = 100
ABSENT = -32768


class Clip(NamedTuple):
    robots: list[str]  # such as "blue3"
    # Base64 of little-endian 16-bit thousandths. For each frame: seconds, the ball's x, y and
    # height, then each robot's x, y and heading.
    frames: str


class Replay(NamedTuple):
    position: float  # of the goal, in seconds into the recording
    kick: Kick | None  # that scored, if one did
    clip: Clip | None


class GoalClips:
    def __init__(self, settings: Settings) -> None:
        self.replays: dict[Goal, Replay] = {}
        self._settings = settings
        self._scenes: deque[Scene] = deque(maxlen=round((SECONDS + REFEREE_DELAY) / PERIOD))
        self._before_the_stop: list[Scene] | None = None
        self._sign, self._kept = 1.0, -inf

    def add(self, scene: Scene, sign: float, live: bool) -> None:
        """A referee may give a goal long after stopping play, so those scenes are set aside."""
        stops = not live and self._before_the_stop is None
        if stops or scene.time - self._kept >= PERIOD:
            self._kept = scene.time
            self._scenes.append(scene)
        if live:
            self._before_the_stop, self._sign = None, sign
        elif stops:
            self._before_the_stop = list(self._scenes)

    def follow(self, goals: Sequence[Goal], kick: Kick | None, position: float) -> None:
        """Call it when the score has changed."""
        self.replays = {goal: self.replays[goal] for goal in goals if goal in self.replays}
        if goals and goals[-1] not in self.replays:
            scenes = self._trimmed(self._before_the_stop or list(self._scenes))
            clip = _packed(scenes, self._sign) if len(self.replays) < MOST_CLIPS else None
            scoring = kick if kick and kick.outcome is Outcome.GOAL else None
            self.replays[goals[-1]] = Replay(position, scoring, clip)

    def _trimmed(self, scenes: list[Scene]) -> list[Scene]:
        """Up to the ball's arrival in the goal, from which it may bounce out again."""
        end = scenes[-1].time
        recent = (scene for scene in scenes if end - scene.time < REFEREE_DELAY)
        if scored := [one for one in recent if in_goal(one.ball.position, self._settings)]:
            end = max(one.time for one in scored if one.time <= scored[0].time + AFTER_THE_GOAL)
        return [scene for scene in scenes if end - SECONDS <= scene.time <= end]


def _packed(scenes: list[Scene], sign: float) -> Clip:
    names = sorted({robot.name for scene in scenes for robot in scene.robots})
    table = np.full((len(scenes), 4 + 3 * len(names)), np.nan)
    for row, scene in zip(table, scenes, strict=True):
        row[:4] = scene.time - scenes[0].time, *(scene.ball.position * sign), scene.ball.height
        for robot in scene.robots:
            column = 4 + 3 * names.index(robot.name)
            heading = wrap(robot.heading + (np.pi if sign < 0 else 0.0))
            row[column : column + 3] = *(robot.position * sign), heading
    whole = np.nan_to_num(np.clip(table * 1000, ABSENT + 1, -ABSENT - 1).round(), nan=ABSENT)
    return Clip(names, b64encode(whole.astype("<i2").tobytes()).decode())
