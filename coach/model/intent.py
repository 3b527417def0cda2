"""What a strategy wants of one robot for one tick."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from numbers import Real
from typing import NamedTuple

from coach.model.geometry import ZERO, Vec


class Intent(NamedTuple):
    """Skills make these. The rules and the robots' limits are applied afterwards."""

    target: Vec
    heading: float
    state: str = ""  # what the robot is doing, for the views
    velocity: Vec | None = None  # steer like this, and do not plan a way to the target
    spin: float | None = None  # turn at this rate, not towards the heading
    drift: Vec = ZERO  # the target's own velocity, to keep up with
    speed: float = inf  # go no faster
    avoid_robots: bool = True
    avoid_ball: bool = False
    wary: bool = False  # give robots that are moving a wide berth, at some cost in time
    kick: float = 0.0  # kick power, fired once the ball is at the kicker
    chip: float = 0.0  # upward power with it
    dribble: bool = False
    role: str = ""

    def named(self, role: str) -> Intent:
        """The same intent, shown under a role's name."""
        return tuple.__new__(Intent, (*self[:-1], role))  # `_replace` takes four times as long

    def fault(self) -> str:
        """What is wrong with the types in a hand-made intent, if anything."""
        for name, value in zip(self._fields, self, strict=True):
            point = isinstance(value, Vec) and all(isinstance(part, Real) for part in value)
            if value is None and name in ("velocity", "spin"):
                continue
            if name in ("target", "velocity", "drift") and not point:
                return f"its {name} must be a Vec, not {value!r:.60}"
            if name in ("heading", "spin", "speed", "kick", "chip") and not isinstance(value, Real):
                return f"its {name} must be a number, not {value!r:.60}"
        return ""


Intents = Mapping[int, Intent]  # by robot id; a robot that has none stands still
