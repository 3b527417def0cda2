import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.model.detections import CameraFrame
from coach.tracking.frame_order import FrameOrder

UNIX = 1.8e9


def stream(start, end, epoch=UNIX, count=0, delay=0.0):
    """The frames taken from second `start` to second `end`."""
    return [
        CameraFrame(0, n + count, epoch + n / 60, epoch + n / 60, n / 60 + delay, [], [])
        for n in range(round(start * 60), round(end * 60))
    ]


def accepted(*streams):
    first, *rest = sorted((f for frames in streams for f in frames), key=lambda f: f.received)
    order = FrameOrder(first)
    return [first, *filter(order.accepts, rest)]


@given(st.floats(0.001, 30), st.sampled_from([0.0, UNIX]))
def test_copies_change_nothing_even_after_the_camera_has_died(delay, epoch):
    frames = stream(1, 5, epoch)
    copies = stream(1, 5, epoch, delay=delay)
    if epoch == 0:  # a simulator that is silent for so long may really have restarted
        copies = [copy for copy in copies if copy.captured > copy.received - 4.5]
        copies = copies if delay < 4.5 else []
    assert accepted(frames, copies) == frames


def test_copies_of_a_simulators_first_frames_change_nothing():
    frames = stream(0, 3, 0.0)
    assert accepted(frames, stream(0, 3, 0.0, delay=0.4)) == frames


def test_copies_that_were_heard_first_give_way_to_the_originals():
    frames = stream(2, 6, delay=0.001)
    assert accepted(stream(1, 5, delay=1), frames)[-170:] == frames[-170:]


@pytest.mark.parametrize(
    ("epoch", "after"),
    [
        (UNIX, stream(4, 6, count=-240)),
        (0.0, stream(4, 6, epoch=-4.0, count=-240)),
        (UNIX, stream(4, 6, epoch=UNIX - 3600, count=-240)),
        (UNIX, stream(3, 6, epoch=UNIX - 1)),
        (UNIX, stream(3, 6, epoch=UNIX + 3600)),
    ],
    ids=["vision", "simulator", "reboot", "clock back", "clock ahead"],
)
def test_a_restart_or_a_new_clock_is_taken_up_at_its_third_frame(epoch, after):
    before = stream(0, 3, epoch)
    assert accepted(before, after) == before + after[2:]


def test_copies_from_before_a_restart_change_nothing():
    before, after = stream(0, 3), stream(3.5, 4.5, count=-210)
    assert accepted(before, after, stream(0, 3, delay=3)) == before + after[2:]


@pytest.mark.parametrize("wrong", [0.0, UNIX - 5, UNIX + 5, 9e10])
def test_one_absurd_stamp_costs_one_frame(wrong):
    frames = stream(0, 2)
    spoiled = [f._replace(captured=wrong) if f.number == 60 else f for f in frames]
    assert accepted(spoiled) == frames[:60] + frames[61:]


@pytest.mark.parametrize(("ahead", "count"), [(0.05, 90_000), (-40, -60), (0.0, 5000)])
def test_a_second_program_never_takes_over(ahead, count):
    ours = stream(0, 3)
    assert accepted(ours, stream(1, 6, UNIX + ahead, count, delay=-0.001)) == ours
