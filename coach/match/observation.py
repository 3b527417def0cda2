"""What a back end hands to one tick."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.codec import Reply
from coach.model.detections import CameraFrame, Geometry
from coach.model.scene import Scene


class Observation(NamedTuple):
    """One round of cameras. Without frames, they were silent until the deadline."""

    now: float  # the tick's only clock: simulated time, or the wall clock on a field
    frames: Sequence[CameraFrame] = ()
    packets: Sequence[bytes | CameraFrame] = ()  # the same as they arrived, for a recording
    truth: Scene | None = None  # only our own simulator knows it
    geometry: Geometry | None = None  # if vision has just announced it
    faults: tuple[str, ...] = ()  # each halts real robots for as long as it lasts
    notices: tuple[str, ...] = ()
    replies: Mapping[str, Reply] = {}  # the newest from each robot, by its name
