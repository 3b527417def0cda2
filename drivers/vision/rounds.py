"""Gathering cameras' frames into rounds, one frame from each."""

from math import inf

from coach.model.detections import CameraFrame
from coach.model.geometry import clamp
from coach.tracking.frame_order import FrameOrder

GONE_AFTER = 0.15  # seconds of silence after which rounds stop waiting for a camera
ROUND_GAP = 0.53  # frame periods of silence that end a round
USUAL_PERIOD = 1 / 60
SHORTEST_PERIOD, LONGEST_PERIOD = 1 / 250, 1 / 10


class RoundGatherer:
    """A round ends when every live camera has sent a frame, when one sends two, or at a pause.

    A pause of over half a frame period can only be the cycle's longest. Ending there keeps the
    rounds in step with the cameras after a lost packet, whether they are synchronised or not.
    """

    def __init__(self) -> None:
        self._orders: dict[int, FrameOrder] = {}
        self._periods: dict[int, float] = {}
        self._round: dict[int, CameraFrame] = {}
        self._camera_repeated = False

    def add(self, frame: CameraFrame) -> bool:
        """False if the frame is left out: a copy, overtaken, or not in its camera's sequence."""
        camera = frame.camera
        if order := self._orders.get(camera):
            previous = order.last
            if not order.accepts(frame):
                return False
            if frame.number > previous.number:
                period = (frame.captured - previous.captured) / (frame.number - previous.number)
                self._periods[camera] = clamp(period, SHORTEST_PERIOD, LONGEST_PERIOD)
        else:
            self._orders[camera] = FrameOrder(frame)
        self._camera_repeated |= camera in self._round
        self._round[camera] = frame
        return True

    def is_stale(self, frame: CameraFrame) -> bool:
        """Whether it is anything but plainly its camera's next frame."""
        order = self._orders.get(frame.camera)
        return order is not None and not order.follows(frame)

    def is_from_rival(self, frame: CameraFrame) -> bool:
        """Whether a frame that was just left out came from a second program."""
        return self._orders[frame.camera].is_from_rival(frame)

    def has(self, camera: int) -> bool:
        return camera in self._round

    def due(self) -> float:
        """When the round ends if nothing more arrives, on the clock of `received`."""
        if not self._round:
            return inf
        newest = max(frame.received for frame in self._round.values())
        live = [key for key, its in self._orders.items() if newest - its.last.received < GONE_AFTER]
        if self._camera_repeated or all(camera in self._round for camera in live):
            return newest
        return newest + ROUND_GAP * min(self._periods.get(camera, USUAL_PERIOD) for camera in live)

    def take(self) -> list[CameraFrame]:
        """Each camera's newest frame, in order of capture. A new round begins."""
        frames = sorted(self._round.values(), key=lambda frame: frame.captured)
        self._round, self._camera_repeated = {}, False
        return frames
