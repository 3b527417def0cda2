"""The league's tracked vision: reading another tracker's packets, and publishing ours."""

import time
import uuid
from math import inf

from google.protobuf.message import DecodeError

from coach.model.detections import CameraFrame
from coach.model.scene import Scene
from coach.teams import Team
from drivers.generated import tracked_pb2 as wire
from drivers.udp import Sender, parse_address
from drivers.vision.codec import LARGEST_ANGLE, LATEST_TIME, MOST_DETECTIONS, ROBOT_IDS, Decoded
from drivers.vision.geometry import MM, REACH

OUR_SOURCE = str(uuid.uuid4())
SOURCE_TIMEOUT = 0.5  # seconds of silence after which another tracker is followed
MIN_VISIBILITY = 0.1  # below this visibility a position is a guess, and counts as unseen
FADE_TIME = 0.25  # seconds unseen after which we publish a visibility of 0

_TEAMS = {wire.BLUE: Team.BLUE, wire.YELLOW: Team.YELLOW}
_COLOURS = {team: colour for colour, team in _TEAMS.items()}


class TrackedDecoder:
    """Decodes the packets of the first tracker heard, except our own, as frames of camera 0."""

    def __init__(self) -> None:
        self._source = ""
        self._heard = -inf

    def decode(self, datagram: bytes, received: float) -> Decoded:
        try:
            packet = wire.Wrapper.FromString(datagram)
        except (DecodeError, UnicodeDecodeError):
            return None, None
        tracked, source = packet.tracked_frame, packet.uuid
        valid = packet.IsInitialized() and packet.HasField("tracked_frame")
        taken = source != self._source and received - self._heard < SOURCE_TIMEOUT
        if not valid or taken or source == OUR_SOURCE or not abs(tracked.timestamp) < LATEST_TIME:
            return None, None
        self._source, self._heard = source, received
        balls = [(ball.pos.x, ball.pos.y) for ball in tracked.balls[:1] if _seen(ball)]
        robots = [
            (_TEAMS[who.team], who.id, robot.pos.x, robot.pos.y, robot.orientation)
            for robot in tracked.robots[: 2 * MOST_DETECTIONS]
            if (who := robot.robot_id).team in _TEAMS
            and who.id < ROBOT_IDS
            and abs(robot.orientation) < LARGEST_ANGLE
            and _seen(robot)
        ]
        stamp = tracked.timestamp
        return CameraFrame(0, tracked.frame_number, stamp, stamp, received, balls, robots), None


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
    def __init__(self, address: str, interface: str | None = None) -> None:
        self._address = parse_address(address)
        self._sender = Sender(interface)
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
