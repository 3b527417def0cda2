"""Working out a robot's axes, scales and heading offset from three test moves."""

from collections.abc import Sequence
from math import pi
from typing import NamedTuple

import numpy as np

from coach.commands import Command
from coach.model.geometry import Vec, wrap
from coach.settings.radio import Correction

LEAST_GAIN = 0.1
_UNITS = Command(forward=1), Command(left=1), Command(turn=1)
_LEVER = 0.5  # metres, to weigh turning against driving
_MOST_SKEW = 0.35  # radians by which two axes may be out of square
_MOST_UNEVENNESS = 1.4
_MOST_VEER = 1.5  # radians a metre
_MOST_WANDER = 0.1  # metres a radian


class Motion(NamedTuple):
    """How far a robot drove and turned, in its own axes as vision reports them."""

    travel: Vec
    turn: float

    @property
    def is_turn(self) -> bool:
        return abs(self.turn) * _LEVER > self.travel.length

    @property
    def size(self) -> float:
        return max(abs(self.turn), self.travel.length)


class WheelError(Exception):
    """No setting makes this robot drive true. The text says what it does."""


def diagnose(answers: Sequence[Motion], in_use: Correction, kicker: float) -> Correction:
    """`answers` are the motions per unit of forward, left and turn, sent through `in_use`.

    Motion alone cannot tell a turned pattern from turned axes. So the heading offset is the one
    within an eighth of a turn of `kicker`, the rough angle from vision's heading to the kicker.
    """
    sent = np.array([in_use.apply(unit).speeds for unit in _UNITS])
    rows = np.linalg.solve(sent, [(*answer.travel, answer.turn) for answer in answers]).tolist()
    places = [Motion(Vec(x, y), turn) for x, y, turn in rows]  # by place in the frame
    for name, motion in zip(("forward", "left", "turn"), places, strict=True):
        if motion.size < LEAST_GAIN:
            raise WheelError(f"it does not answer the frame's {name} speed")
    drives = [motion for motion in places if not motion.is_turn]
    turns = [motion for motion in places if motion.is_turn]
    if len(turns) != 1 or any(abs(m.turn) > _MOST_VEER * m.travel.length for m in drives):
        raise WheelError("it turns where it should drive, or drives where it should turn")
    if turns[0].travel.length > _MOST_WANDER * abs(turns[0].turn):
        raise WheelError("it does not turn on the spot")
    first, second = (motion.travel for motion in drives)
    slow, fast = sorted((first.length, second.length))
    if abs(first.unit().dot(second.unit())) > _MOST_SKEW or fast > _MOST_UNEVENNESS * slow:
        raise WheelError("its two directions of travel are not square, or not equally fast")
    square = second.left() * (-1 if first.cross(second) > 0 else 1)
    offset = kicker + wrap(4 * ((first + square).angle - kicker)) / 4
    axes = [
        "-" * (motion.turn < 0) + "turn" if motion.is_turn else _axis(motion.travel.angle - offset)
        for motion in places
    ]
    found = {"speed_scale": (slow + fast) / 2, "turn_scale": abs(turns[0].turn)}
    # Not validated: the caller tells of a scale that is out of range.
    return in_use.model_copy(update=found | {"axes": tuple(axes), "heading_offset": wrap(offset)})


def _axis(angle: float) -> str:
    return ("forward", "left", "-forward", "-left")[round(angle / (pi / 2)) % 4]
