import subprocess
import sys
import time
from contextlib import closing

import pytest

from coach.errors import CoachError, InputError
from coach.model.detections import Geometry
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot, Scene
from coach.teams import Team
from drivers.generated import tracked_pb2
from drivers.udp import Listener
from drivers.vision.codec import encode
from drivers.vision.receiver import VisionReceiver
from drivers.vision.tracked import TrackedDecoder, TrackedPublisher, encode_scene
from tests.drivers.wire import eventually, frame, send

SCENE = Scene(
    0.0,
    Ball(Vec(1.0, -0.5), Vec(2.0, 0.0), height=0.25),
    (
        Robot(Team.YELLOW, 7, Vec(-2.0, 0.25), 1.5, Vec(0.5, 0.0)),
        Robot(Team.BLUE, 1, Vec(0.0, 0.0), unseen=0.5),
    ),
)


@pytest.fixture
def receiver():
    with closing(VisionReceiver("127.0.0.1:0")) as receiver:
        yield receiver


def test_a_backlog_becomes_one_round_of_the_newest_frames(receiver):
    packets = [encode(frame(camera, number)) for number in range(1, 21) for camera in (0, 1)]
    send(receiver.port, b"\xff junk", *packets, packets[-1], b"")
    frames, geometry, datagrams = receiver.wait_round(5)
    assert [(seen.camera, seen.number) for seen in frames] == [(0, 20), (1, 20)]
    assert (geometry, datagrams) == (None, packets)
    assert receiver.wait_round(0) == ([], None, [])


def test_silence_ends_at_the_deadline(receiver):
    began = time.perf_counter()
    assert receiver.wait_round(0.05).frames == []
    assert time.perf_counter() - began >= 0.05


def test_cameras_announced_apart_are_gathered(receiver):
    field = {"length": 9.0, "width": 6.0}
    for camera in (0, 1):
        send(receiver.port, encode(None, Geometry(field, {camera: (camera, 0, 4)})))
        geometry = eventually(lambda: receiver.wait_round(0).geometry)
    assert geometry.cameras == {0: (0, 0, 4), 1: (1, 0, 4)}


def test_a_flood_cannot_hold_the_caller(receiver):
    flood = (
        "import socket; s = socket.socket(type=socket.SOCK_DGRAM); print(flush=True)\n"
        f"while True: s.sendto(b'junk', ('127.0.0.1', {receiver.port}))"
    )
    with subprocess.Popen([sys.executable, "-c", flood], stdout=subprocess.PIPE) as sender:
        try:
            sender.stdout.readline()
            assert receiver.wait_round(0.1) == ([], None, [])
        finally:
            sender.kill()


@pytest.mark.parametrize("address", ["", "10006", ":10006", "127.0.0.1:x", "127.0.0.1:70000"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(InputError, match="ADDR:PORT"):
        VisionReceiver(address)


def test_an_unknown_interface_gets_the_list_of_ours():
    with pytest.raises(InputError, match=r"this machine has .*127\.0\.0\.1"):
        VisionReceiver("127.0.0.1:0", "eth9")


def test_a_busy_port_is_named(receiver):
    with pytest.raises(CoachError, match=f"{receiver.port}: another program"):
        VisionReceiver(f"127.0.0.1:{receiver.port}")


def test_tracked_vision_stands_in_for_a_camera():
    with closing(VisionReceiver("127.0.0.1:0", tracked=True)) as receiver:
        send(receiver.port, encode(frame()), b"\xff", encode_scene(SCENE, 9, 1.7e9, "theirs"))
        (seen,) = receiver.wait_round(5).frames
    assert (seen.number, seen.captured, seen.balls) == (9, 1.7e9, [(1.0, -0.5)])
    assert seen.robots == [(Team.YELLOW, 7, -2.0, 0.25, 1.5)]


def test_one_tracker_is_followed_until_it_falls_silent_and_never_our_own():
    decode = TrackedDecoder().decode
    assert decode(encode_scene(SCENE, 1, 0.0), 0.0) == (None, None)
    heard = [("a", 0.0), ("b", 0.1), ("a", 0.2), ("b", 1.0), ("a", 1.1)]
    taken = [bool(decode(encode_scene(SCENE, 1, at, name), at)[0]) for name, at in heard]
    assert taken == [True, False, True, True, False]


def test_our_scene_is_published():
    with closing(Listener("127.0.0.1:0")) as listener:
        with closing(TrackedPublisher(f"127.0.0.1:{listener.port}")) as publisher:
            publisher.publish(SCENE)
        tracked = tracked_pb2.Wrapper.FromString(eventually(listener.drain)[0]).tracked_frame
    assert tracked.timestamp == pytest.approx(time.time(), abs=60)
    assert (tracked.balls[0].pos.z, tracked.balls[0].vel.x) == (0.25, 2.0)
    assert [(robot.robot_id.team, robot.visibility) for robot in tracked.robots] == [(1, 1), (2, 0)]
