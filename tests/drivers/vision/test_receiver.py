import socket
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
from tests.drivers.wire import eventually, frame, heard, send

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
        tracked = tracked_pb2.Wrapper.FromString(heard(listener)[0]).tracked_frame
    assert tracked.timestamp == pytest.approx(time.time(), abs=60)
    assert (tracked.balls[0].pos.z, tracked.balls[0].vel.x) == (0.25, 2.0)
    assert [(robot.robot_id.team, robot.visibility) for robot in tracked.robots] == [(1, 1), (2, 0)]


class Vision:
    """A program that sends camera 0, with the ball at `x`."""

    def __init__(self, receiver, x, number=1):
        self.socket, self.x, self.number = socket.socket(type=socket.SOCK_DGRAM), x, number
        self.socket.connect(("127.0.0.1", receiver.port))
        self.address = "{}:{}".format(*self.socket.getsockname())

    def send(self):
        self.number += 1
        geometry = Geometry({"length": 9 + self.x, "width": 6}, {})
        self.socket.send(encode(frame(number=self.number, x=self.x), geometry))


@pytest.fixture
def visions(receiver):
    pair = Vision(receiver, 1), Vision(receiver, 2, number=90_000)
    yield pair
    for vision in pair:
        vision.socket.close()


@pytest.fixture
def hear(receiver, monkeypatch):
    """Gives the balls' places and the fields' lengths that came through in half a second."""
    now = [0.0]
    monkeypatch.setattr("drivers.vision.receiver.perf_counter", lambda: now[0])

    def hear(*senders):
        heard = set()
        for _ in range(30):
            now[0] += 1 / 60
            for sender in senders:
                sender.send()
            frames, geometry, _ = receiver.wait_round(0)
            heard |= {seen.balls[0][0] for seen in frames}
            heard |= {geometry.field["length"]} if geometry else set()
        return heard

    return hear


@pytest.mark.parametrize("one_address", [False, True])
def test_a_second_vision_in_play_changes_nothing_and_is_named(receiver, visions, hear, one_address):
    ours, theirs = visions
    if one_address:
        theirs.socket.close()
        theirs.socket = ours.socket
    hear(ours)
    receiver.confirm()
    assert hear(theirs, ours) == {1, 10}
    assert receiver.faults == ()
    assert ("two programs at 127.0.0.1" if one_address else theirs.address) in receiver.notices[0]
    assert hear(theirs) == set()


def test_two_visions_before_play_give_no_frames_and_a_fault(receiver, visions, hear):
    hear(*visions)
    receiver.confirm()
    assert hear(*visions) == set()
    assert all(vision.address in receiver.faults[0] for vision in visions)


@pytest.mark.parametrize(("their_x", "unclear"), [(0.05, False), (2.0, True)])
def test_two_fields_are_told_apart_though_their_camera_ids_differ(
    receiver, visions, their_x, unclear
):
    for camera, x in enumerate((0.0, their_x)):
        robots = [(Team.BLUE, 0, x, 0.0, 0.0), (Team.YELLOW, camera, 1.0, 1.0, 0.0)]
        visions[camera].socket.send(encode(frame(camera)._replace(robots=robots)))
    assert len(receiver.wait_round(5).frames) == 2
    receiver.confirm()
    assert ["as if on two fields" in fault for fault in receiver.faults] == [True] * unclear


def test_a_vision_that_repeats_one_stamp_is_blamed(receiver, visions, hear):
    ours = visions[0]
    ours.send = lambda: ours.socket.send(encode(frame()))
    assert (hear(ours), hear(ours)) == ({0.5}, set())
    assert "only old frames" in receiver.notices[0]


def test_a_tracker_is_chosen_by_its_name():
    theirs = tracked_pb2.Wrapper.FromString(encode_scene(SCENE, 7, 1.7e9, "b"))
    theirs.source_name = "TIGERs"
    with closing(VisionReceiver("127.0.0.1:0", tracked=True, chosen=["tigers"])) as receiver:
        send(receiver.port, encode_scene(SCENE, 9, 1.7e9, "a"), theirs.SerializeToString())
        assert [seen.number for seen in receiver.wait_round(5).frames] == [7]


@pytest.mark.parametrize(
    ("visibility", "unseen"),
    [
        (lambda n: 1 - n / 80, range(5, 40)),
        (lambda n: 1 - n // 3 * 3 / 80, range(6, 40)),
        (lambda n: 0.6 + 0.02 * (n % 3), ()),
        (lambda n: 1 if n < 10 else 0.8, range(10, 15)),
    ],
    ids=["fades", "fades in steps", "low", "falls once"],
)
def test_a_robot_that_fades_in_tracked_vision_is_unseen(visibility, unseen):
    decoder, packet = TrackedDecoder(), tracked_pb2.Wrapper.FromString(encode_scene(SCENE, 1, 0))
    missing = []
    for n in range(40):
        packet.tracked_frame.robots[0].visibility = visibility(n)
        missing += [n] * (not decoder.frame(packet, n / 80).robots)
    assert set(missing) - {4} == set(unseen)
