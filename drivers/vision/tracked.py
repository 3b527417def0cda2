"""The league's tracked vision: reading another tracker's packets, and publishing ours."""

import time
import uuid
from math import inf

from google.protobuf.message import DecodeError

from coach.model.detections import CameraFrame
from coach.model.scene import Scene
from coach.safety.sources import MAX_SENDERS
from coach.teams import Team
from drivers.generated import tracked_pb2 as wire
from drivers.udp import Sender, parse_address
from drivers.vision.codec import LARGEST_ANGLE, LATEST_TIME, MOST_DETECTIONS, ROBOT_IDS, Decoded
from drivers.vision.geometry import MM, REACH

OUR_SOURCE = str(uuid.uuid4())
SOURCE_TIMEOUT = 0.5  # seconds of silence after which another tracker is followed
MIN_VISIBILITY = 0.1  # below this visibility a position is a guess, and counts as unseen
FADED = 0.05  # a robot whose visibility has fallen this far, without a pause, is unseen
LEVEL_TIME = 0.06  # seconds that make such a pause
FADE_TIME = 0.25  # seconds unseen after which we publish a visibility of 0

_TEAMS = {wire.BLUE: Team.BLUE, wire.YELLOW: Team.YELLOW}
_COLOURS = {team: colour for colour, team in _TEAMS.items()}


def read_tracked(datagram: bytes) -> wire.Wrapper | None:
    """The packet, unless it is damaged, has no frame or is our own."""
    try:
        packet = wire.Wrapper.FromString(datagram)
    except (DecodeError, UnicodeDecodeError):
        return None
    valid = packet.IsInitialized() and packet.HasField("tracked_frame")
    timed = abs(packet.tracked_frame.timestamp) < LATEST_TIME
    return packet if valid and timed and packet.uuid != OUR_SOURCE else None


class TrackedDecoder:
    """Turns a tracker's packets into frames of camera 0."""

    def __init__(self) -> None:
        self._source = ""
        self._heard = -inf
        # By tracker and robot: its visibility, the peak that it has fallen from, and when it fell.
        self._visibility: dict[str, dict[tuple[int, int], tuple[float, float, float]]] = {}

    def decode(self, datagram: bytes, received: float) -> Decoded:
        """For a log, which names no senders: keeps to the first tracker until it falls silent."""
        packet = read_tracked(datagram)
        if not packet or (packet.uuid != self._source and received - self._heard < SOURCE_TIMEOUT):
            return None, None
        self._source, self._heard = packet.uuid, received
        return self.frame(packet, received), None

    def frame(self, packet: wire.Wrapper, received: float) -> CameraFrame:
        """Without the robots whose visibility is fading: the tracker only guesses at those."""
        tracked, before = packet.tracked_frame, self._visibility.pop(packet.uuid, {})
        if len(self._visibility) >= MAX_SENDERS:
            del self._visibility[next(iter(self._visibility))]
        after = self._visibility[packet.uuid] = {}
        robots = []
        for robot in tracked.robots[: 2 * MOST_DETECTIONS]:
            team, number, visibility = robot.robot_id.team, robot.robot_id.id, robot.visibility
            last, peak, fell = before.get((team, number), (visibility, visibility, -inf))
            # A tracker may publish faster than it updates, so a level value proves nothing at once.
            if visibility < last:
                fell = received
            elif visibility > last or received - fell > LEVEL_TIME:
                peak = visibility
            after[team, number] = visibility, peak, fell
            known = team in _TEAMS and number < ROBOT_IDS and abs(robot.orientation) < LARGEST_ANGLE
            if known and _seen(robot) and peak - visibility < FADED:
                robots.append((_TEAMS[team], number, robot.pos.x, robot.pos.y, robot.orientation))
        balls = [(ball.pos.x, ball.pos.y) for ball in tracked.balls[:1] if _seen(ball)]
        stamp = tracked.timestamp
        return CameraFrame(0, tracked.frame_number, stamp, stamp, received, balls, robots)


def _seen(thing: wire.Ball | wire.Robot) -> bool:
    near = abs(thing.pos.x) < REACH / MM and abs(thing.pos.y) < REACH / MM
    return near and thing.visibility >= MIN_VISIBILITY


def encode_scene(scene: Scene, number: int, timestamp: float, source: str = OUR_SOURCE) -> bytes:
    packet = wire.Wrapper(uuid=source, source_name="coach")
    frame = packet.tracked_frame
    frame.frame_number, frame.timestamp = number % 2**32, timestamp
    ball = scene.ball
    if ball.unseen < inf:
        frame.balls.add(
            pos=wire.Vector3(x=ball.position.x, y=ball.position.y, z=ball.height),
            vel=wire.Vector3(x=ball.velocity.x, y=ball.velocity.y, z=ball.climb),
            visibility=_visibility(ball.unseen),
        )
    for robot in scene.robots:
        entry = frame.robots.add(
            orientation=robot.heading, vel_angular=robot.spin, visibility=_visibility(robot.unseen)
        )
        entry.robot_id.id, entry.robot_id.team = robot.id, _COLOURS[robot.team]
        entry.pos.x, entry.pos.y = robot.position
        entry.vel.x, entry.vel.y = robot.velocity
    return packet.SerializeToString()


def _visibility(unseen: float) -> float:
    return max(1 - unseen / FADE_TIME, 0.0)


class TrackedPublisher:
    def __init__(self, address: str, interface: str | None = None, local: bool = False) -> None:
        self._address = parse_address(address)
        self._sender = Sender(interface, local)
        self._number = 0

    @property
    def notices(self) -> tuple[str, ...]:
        return (f"tracked vision: {self._sender.fault}",) if self._sender.fault else ()

    def publish(self, scene: Scene) -> None:
        """Send a scene as the state of the field now."""
        self._number += 1
        self._sender.send(encode_scene(scene, self._number, time.time()), self._address)

    def close(self) -> None:
        self._sender.close()
