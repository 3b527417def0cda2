"""SSL-Vision's packets, to and from frames in metres."""

from google.protobuf.message import DecodeError

from coach.model.detections import SIMULATED_STAMPS, CameraFrame, Geometry
from coach.teams import Team
from drivers.generated import vision_pb2 as wire
from drivers.vision.geometry import CAMERAS, MM, REACH, read_geometry, write_geometry

Decoded = tuple[CameraFrame | None, Geometry | None]

ROBOT_IDS = 16
MOST_DETECTIONS = 32  # of balls, and of each team's robots, in one frame
LATEST_TIME = 1e11  # seconds either way: grSim's clock can start below zero
LARGEST_ANGLE = 100.0
_REQUIRED = {"confidence": 1, "pixel_x": 0, "pixel_y": 0}  # of every detection that is sent


def decode(datagram: bytes, received: float) -> Decoded:
    """A packet's frame and geometry. Missing or absurd values are left out; it never raises."""
    try:
        packet = wire.Wrapper.FromString(datagram)
        geometry = read_geometry(packet.geometry) if packet.HasField("geometry") else None
    except (DecodeError, UnicodeDecodeError):
        return None, None
    detection = packet.detection
    camera, captured, sent = detection.camera_id, detection.t_capture, detection.t_sent
    if captured == 0 and SIMULATED_STAMPS < sent < LATEST_TIME:  # a camera that has no clock
        captured = sent
    # NaN fails every comparison, and absent values read as NaN or a huge id.
    if not (camera < CAMERAS and abs(captured) < LATEST_TIME):
        return None, geometry
    balls = [
        (x / MM, y / MM)
        for ball in detection.balls[:MOST_DETECTIONS]
        if -REACH < (x := ball.x) < REACH and -REACH < (y := ball.y) < REACH
    ]
    robots = [
        (team, number, x / MM, y / MM, heading)
        for team, seen in (
            (Team.BLUE, detection.robots_blue),
            (Team.YELLOW, detection.robots_yellow),
        )
        for robot in seen[:MOST_DETECTIONS]
        if (number := robot.robot_id) < ROBOT_IDS
        and -REACH < (x := robot.x) < REACH
        and -REACH < (y := robot.y) < REACH
        and -LARGEST_ANGLE < (heading := robot.orientation) < LARGEST_ANGLE
    ]
    if not abs(sent) < LATEST_TIME:
        sent = captured
    frame = CameraFrame(camera, detection.frame_number, captured, sent, received, balls, robots)
    return frame, geometry


def encode(frame: CameraFrame | None, geometry: Geometry | None = None) -> bytes:
    """One packet, with every field that the league's schema requires."""
    packet = wire.Wrapper(geometry=write_geometry(geometry) if geometry else None)
    if frame:
        detection = packet.detection
        detection.frame_number = frame.number % 2**32
        detection.t_capture, detection.t_sent = frame.captured, frame.sent
        detection.camera_id = frame.camera
        for x, y in frame.balls:
            detection.balls.add(x=x * MM, y=y * MM, **_REQUIRED)
        for team, number, x, y, heading in frame.robots:
            seen = detection.robots_blue if team is Team.BLUE else detection.robots_yellow
            seen.add(robot_id=number, x=x * MM, y=y * MM, orientation=heading, **_REQUIRED)
    return packet.SerializeToString()
