"""Running the tracker over a recording's vision packets."""

from math import inf

from coach.model.detections import CameraFrame, Geometry
from coach.model.scene import Scene
from coach.settings import Settings
from coach.settings.field import Field
from coach.tracking import Tracker
from drivers.recording.log_file import Kind
from drivers.vision import codec
from drivers.vision.rounds import RoundGatherer
from drivers.vision.tracked import TrackedDecoder


class LogTracker:
    """Gives one scene for each round of cameras, from that round and earlier ones alone."""

    def __init__(self, settings: Settings, source: Kind) -> None:
        self.field = settings.field  # as last announced
        self.tracker = Tracker(settings)
        self._decode = TrackedDecoder().decode if source is Kind.TRACKED else codec.decode
        self._gatherer = RoundGatherer()
        self._cameras: dict[int, tuple[float, float, float]] = {}
        self._captured = -inf

    def feed(self, datagram: bytes, received: float) -> Scene | None:
        """The scene of the round before this packet, if the packet begins a new one."""
        frame, geometry = self._decode(datagram, received)
        scene = self.finish() if frame and self._begins_round(frame) else None
        if geometry:
            self._cameras.update(geometry.cameras)
            self.tracker.set_geometry(geometry._replace(cameras=dict(self._cameras)))
            self.field = announced_field(self.field, geometry)
        if frame and self._gatherer.add(frame):
            self._captured = frame.captured
        return scene

    def finish(self) -> Scene | None:
        if not (frames := self._gatherer.take()):
            return None
        self.tracker.observe(frames)
        return self.tracker.estimate()._replace(time=frames[-1].captured)

    def _begins_round(self, frame: CameraFrame) -> bool:
        # Frames of one instant stay together, however far apart they arrived.
        if frame.captured == self._captured or self._gatherer.is_stale(frame):
            return False
        return self._gatherer.has(frame.camera) or frame.received >= self._gatherer.due()


def announced_field(field: Field, geometry: Geometry) -> Field:
    """`field` with the sizes that vision announces, or unchanged if the result is invalid."""
    try:
        return Field.model_validate(field.model_dump() | dict(geometry.field))
    except ValueError:
        return field
