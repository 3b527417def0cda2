"""Faults of vision on a simulated field, and the healthy play that must not look like one."""

import pytest

from coach import Intent, Strategy, Vec
from coach.model.detections import CameraFrame
from coach.safety.vision import VisionCheck
from drivers.vision.faults import Copies, Frozen, Late, OtherClock, Stranger, VisionFault
from tests.coach.match.field import YELLOW, Field

PERFECT = {"realism": "perfect"}


def playing(**simulator):
    field = Field(simulator=simulator)
    assert field.play(0.6) == {0, 1}
    return field


def never_lost(field, seconds):
    def check():
        assert not field.match.tick.vision.lost(field.simulator.time)

    return field.run(seconds, check)


@pytest.mark.parametrize("simulator", [{}, PERFECT], ids=["noisy", "perfect"])
@pytest.mark.parametrize(
    ("fault", "within", "blame"),
    [
        (lambda: Frozen(), 0.45, "repeats one picture"),
        (lambda: Frozen(camera=1), 0.45, "camera 1 repeats one picture"),
        (lambda: Frozen(old_stamp=True), 0.25, "vision was lost"),
        (lambda: Late(0.35), 0.25, "runs over 0.3 s late"),
        (lambda: Late(1, growth=0.5), 0.6 + 0.27, "runs over 0.3 s late"),
        (lambda: Late(1, growth=0.5, camera=0), 0.6 + 0.27, "camera 0 runs over 0.3 s late"),
    ],
    ids=["frozen", "one frozen", "one stamp", "late", "ever later", "one late"],
)
def test_a_stale_picture_stops_all_and_is_blamed(simulator, fault, within, blame):
    field = playing(cameras=2, **simulator)
    field.hall.spoil = fault()
    field.run(within)
    assert field.run(4) == set()
    assert blame in field.why(0)
    field.hide()
    assert field.run(1) == set()
    assert field.play() == {0, 1}


@pytest.mark.parametrize("fault", [Frozen, Late])
def test_play_is_refused_on_a_picture_that_went_stale_in_a_halt(fault):
    field = Field()
    field.hall.spoil = fault()
    field.run(30)
    assert field.play() == set()
    assert any("vision was lost: camera" in notice for notice in field.match.snapshot().notices)


def test_a_camera_that_loops_through_a_few_pictures_is_frozen():
    field, ring = playing(cameras=1), []

    def loop(frames):
        ring.extend(frames[: 4 - len(ring)])
        return [f._replace(robots=ring[f.number % len(ring)].robots, balls=[]) for f in frames]

    field.hall.spoil = loop
    field.run(0.45)
    assert field.run(1) == set()


def test_a_still_field_without_noise_never_blocks_play():
    field = Field(simulator=PERFECT)
    never_lost(field, 5)
    field.hall.spoil = Frozen()
    for _ in range(2):
        assert field.play(0.5) == {0, 1}
        assert field.run(3) == set()


def test_robots_that_tremble_before_a_perfect_camera_are_not_its_noise():
    class Tremble(Strategy):
        def play(self, world):
            spin = 6 if round(world.time * 20) % 2 else -6
            return {
                r.id: Intent(r.position, 0, velocity=Vec(0.1, 0), spin=spin) for r in world.ours
            }

    field = Field(Tremble, "soccerbots", ids=[0])
    field.play(3)
    field.match.call("halt")
    never_lost(field, 2)


def test_a_heading_that_wavers_as_a_robot_brakes_is_not_noise(settings):
    check = VisionCheck(settings)
    for number in range(120):
        step, time = min(number, 20), number / 60
        robot = (YELLOW, 0, -(0.8**step), 0.5 * 0.8**step, 0.001 * (step % 2))
        check.admit([CameraFrame(0, number, time, time, time, [], [robot])], time)
        assert not check.lost(time)


def test_a_camera_that_rounds_away_most_of_its_noise_is_not_frozen():
    def rounded(frame):
        robots = [(t, n, round(x, 3), round(y, 3), round(h, 2)) for t, n, x, y, h in frame.robots]
        return frame._replace(robots=robots[:1], balls=[])

    field = Field(simulator={"cameras": 1, "position_noise": 0.0004, "heading_noise": 0.002})
    field.hall.spoil = lambda frames: [rounded(frame) for frame in frames]
    field.match.tick.vision = VisionCheck(field.hall.settings)
    field.run(0.1)
    never_lost(field, 30)


@pytest.mark.parametrize(
    "fault",
    [Copies(0.3), Copies(2), Stranger(), Late(0.2, growth=0.2), OtherClock(every=30)],
    ids=lambda fault: type(fault).__name__,
)
def test_play_goes_on_through(fault):
    field = playing()
    field.hall.spoil = fault
    assert never_lost(field, 4) == {0, 1}
    for robot in field.match.tick.scene.robots:
        assert robot.position.distance(field.robot(robot.id).position) < 0.25


@pytest.mark.parametrize(
    "fault", [Copies(0.3), Copies(1.5), Stranger()], ids=lambda fault: type(fault).__name__
)
def test_copies_and_strangers_change_nothing_at_all(fault):
    clean, spoiled = playing(), playing()
    spoiled.hall.spoil = fault
    assert clean.run(3) == spoiled.run(3)
    assert clean.simulator.truth() == spoiled.simulator.truth()


@pytest.mark.parametrize("seconds", [-1000, -1, -0.1, 0.1, 1000])
@pytest.mark.parametrize("camera", [None, 1])
def test_a_clock_that_is_set_does_not_stop_play(seconds, camera):
    field = playing(cameras=2)
    field.hall.spoil = OtherClock(seconds, camera=camera)
    never_lost(field, 2)
    assert field.run(0.5) == {0, 1}


def test_a_silent_camera_among_several_is_named():
    field = playing(cameras=2)
    field.hall.spoil = VisionFault(camera=1)
    never_lost(field, 1.2)
    assert "vision's camera 1 is silent" in field.match.snapshot().notices


class Ram(Strategy):
    def play(self, world):
        return {0: Intent(Vec(1.2, 0.6), 0)}


@pytest.mark.parametrize("opponent", [0.19, 0.22])
def test_a_robot_stalled_in_a_duel_before_perfect_cameras_is_not_a_frozen_picture(opponent):
    field = Field(Ram, simulator=PERFECT | {"cameras": 1})
    field.put(0, opponent, 0.6, team=YELLOW)
    field.run(0.2)
    field.hall.spoil = Frozen()  # as neither gives way
    field.match.call("play")
    assert 0 in never_lost(field, 1.5)


def test_a_hold_up_of_our_own_is_not_late_vision():
    field = playing()
    field.hall.hang(0.1)
    assert never_lost(field, 1) == {0, 1}


def test_a_frame_that_waited_in_our_own_socket_is_dropped_without_blame(settings):
    check = VisionCheck(settings)
    check.admit([CameraFrame(0, 0, 1.8e9, 1.8e9, 0.0, [], [])], 0.0)
    assert check.admit([CameraFrame(0, 60, 1.8e9 + 1, 1.8e9 + 1, 3.0, [], [])], 3.0) == []
    assert check.lost(3.0) == "vision was lost"


def lost_after(check, pace, epoch, seconds):
    """When cameras whose clock runs at `pace` count as lost."""
    for n in range(seconds * 20):
        now, stamp = 5000 + n / 20, epoch + pace * n / 20
        check.admit([CameraFrame(0, n, stamp, stamp, now, [], [])], now)
        if check.lost(now):
            return n / 20
    return None


def test_slow_simulators_and_drifting_clocks_are_not_late_but_a_slow_queue_is(settings):
    assert lost_after(VisionCheck(settings, own_pace=True), 0.3, 0, 60) is None
    assert lost_after(VisionCheck(settings), 0.98, 0, 60) is None
    assert lost_after(VisionCheck(settings), 0.9996, 1.8e9, 1000) is None
    assert lost_after(VisionCheck(settings), 0.99, 1.8e9, 60) == pytest.approx(32, abs=1)
