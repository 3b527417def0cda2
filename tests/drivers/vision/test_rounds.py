from math import inf

import pytest

from drivers.vision.rounds import RoundGatherer
from tests.drivers.wire import frame


def cameras(offsets, numbers=range(1, 61), without=lambda camera, number: False):
    """Frames in order of arrival. `offsets` are shares of the frame period."""
    frames = [
        frame(camera, number, received=(number + offset) / 60)
        for number in numbers
        for camera, offset in enumerate(offsets)
        if not without(camera, number)
    ]
    return sorted(frames, key=lambda seen: seen.received)


def play(frames):
    """Each round's frames, and how long it was held after its last one."""
    gatherer, rounds = RoundGatherer(), []
    for seen, following in zip(frames, [*(f.received for f in frames[1:]), inf], strict=True):
        gatherer.add(seen)
        if (due := gatherer.due()) < following:
            taken = gatherer.take()
            rounds.append((taken, due - max(one.received for one in taken)))
    return rounds


def is_prompt_and_whole(rounds, size):
    return all(len(taken) == size and held == 0 for taken, held in rounds)


TOGETHER = (0, 0.01, 0.02, 0.03)


@pytest.mark.parametrize(
    "offsets", [(0,), TOGETHER, (0, 0.5), (0, 0.3, 0.9), tuple(n / 8 for n in range(8))]
)
def test_a_round_ends_with_its_last_packet(offsets):
    rounds = play(cameras(offsets))
    assert 60 <= len(rounds) <= 62
    assert is_prompt_and_whole(rounds[3:-1], len(offsets))


@pytest.mark.parametrize("lost", range(4))
def test_rounds_stay_in_step_after_a_lost_packet(lost):
    rounds = play(cameras(TOGETHER, without=lambda *which: which == (lost, 20)))
    assert all(len({seen.number for seen in taken}) == 1 for taken, _ in rounds)
    assert is_prompt_and_whole(rounds[-40:], 4)


@pytest.mark.parametrize("offsets", [TOGETHER, (0, 0.2, 0.4, 0.7)])
def test_a_camera_leaves_and_returns(offsets):
    rounds = play(cameras(offsets, without=lambda camera, n: camera == 1 and 10 <= n < 40))
    assert len(rounds) >= 52
    assert max(held for _, held in rounds) < 0.009
    assert is_prompt_and_whole(rounds[24:32], 3)
    assert is_prompt_and_whole(rounds[-12:-1], 4)


def test_duplicates_and_overtaken_frames_are_refused_but_a_restart_is_not():
    gatherer = RoundGatherer()
    added = [gatherer.add(frame(number=number)) for number in (500, 500, 502, 501)]
    added += [gatherer.add(frame(number=n, received=9 + n / 60)) for n in range(4)]
    assert added == [True, False, True, False, False, False, True, True]
