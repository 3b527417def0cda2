"""Gathering cameras' frames into rounds, one frame from each."""

from math import inf

from coach.model.detections import CameraFrame
from coach.model.geometry import clamp

GONE_AFTER = 0.15  # seconds of silence after which rounds stop waiting for a camera
REORDERING = 0.25  # a frame older than its predecessor by more than this means a restart
ROUND_GAP = 0.53  # frame periods of silence that end a round
USUAL_PERIOD = 1 / 60
SHORTEST_PERIOD, LONGEST_PERIOD = 1 / 250, 1 / 10


class RoundGatherer:
    """A round ends when every live camera has sent a frame, when one sends two, or at a pause.

    A pause of over half a frame period can only be the cycle's longest. Ending there keeps the
    rounds in step with the cameras after a lost packet, whether they are synchronised or not.
    """

    def __init__(self) -> None:
        self._latest: dict[int, CameraFrame] = {}
        self._periods: dict[int, float] = {}
        self._round: dict[int, CameraFrame] = {}
        self._camera_repeated = False

    def add(self, frame: CameraFrame) -> bool:
        """False if the frame is stale, and so left out."""
        if self.is_stale(frame):
            return False
        camera = frame.camera
        if (previous := self._latest.get(camera)) and frame.number > previous.number:
            period = (frame.captured - previous.captured) / (frame.number - previous.number)
            self._periods[camera] = clamp(period, SHORTEST_PERIOD, LONGEST_PERIOD)
        self._camera_repeated |= camera in self._round
        self._latest[camera] = self._round[camera] = frame
        return True

    def is_stale(self, frame: CameraFrame) -> bool:
        """Whether it is a duplicate, or has been overtaken by its successor."""
        previous = self._latest.get(frame.camera)
        if previous is None or frame.number > previous.number:
            return False
        return 0 <= previous.captured - frame.captured < REORDERING

    def has(self, camera: int) -> bool:
        return camera in self._round

    def due(self) -> float:
        """When the round ends if nothing more arrives, on the clock of `received`."""
        if not self._round:
            return inf
        newest = max(frame.received for frame in self._round.values())
        live = [key for key, frame in self._latest.items() if newest - frame.received < GONE_AFTER]
        if self._camera_repeated or all(camera in self._round for camera in live):
            return newest
        return newest + ROUND_GAP * min(self._periods.get(camera, USUAL_PERIOD) for camera in live)

    def take(self) -> list[CameraFrame]:
        """Each camera's newest frame, in order of capture. A new round begins."""
        frames = sorted(self._round.values(), key=lambda frame: frame.captured)
        self._round, self._camera_repeated = {}, False
        return frames
