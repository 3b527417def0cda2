from collections import Counter

import pytest

from coach.commands import STOP, Command
from coach.settings.radio import RadioSettings
from drivers.radio.codecs import load_codec
from drivers.radio.delays import Delays
from drivers.radio.scheduler import TICK, Scheduler


def transmit(ticks, period=TICK, **keys):
    """Each frame's end on the wire, its radio id and its command."""
    radio = RadioSettings(codec="ascii", **keys)
    scheduler, robots = Scheduler(load_codec(radio), Delays()), load_codec(radio)
    frames, busy = [], 0.0
    for number, commands in enumerate(ticks):
        now = number * period
        scheduler.update(commands, now)
        while now < (number + 1) * period:
            busy = max(busy, now)
            for byte in scheduler.take(now):
                busy += 10 / radio.baud
                frames += [(busy, *pair) for pair in robots.decode_commands(bytes([byte]))]
            assert busy - now <= max(TICK, 210 / radio.baud + 0.003) + 0.0002
            now = max(scheduler.due(), now + 0.0001)
    return frames


def test_too_many_robots_take_turns_with_the_newest_command():
    ticks = [dict.fromkeys(range(22), Command(0.1 + n / 100)) for n in range(60)]
    frames = transmit(ticks, copies=6)
    counts = Counter(radio_id for _, radio_id, _ in frames).values()
    assert len(counts) == 22
    assert max(counts) - min(counts) <= 1
    assert len(frames) > 0.95 * 11520 / 22
    for time, _, command in frames:
        decided = round((command.forward - 0.1) * 100) * TICK
        assert time - decided < 2 * TICK + 0.001


@pytest.mark.parametrize("radio_id", range(6))
def test_a_stop_goes_first_and_then_takes_no_more_than_its_turn(radio_id):
    moving = dict.fromkeys(range(6), Command(0.5))
    frames = transmit([moving] * 20 + [moving | {radio_id: STOP}] * 60, baud=9600)
    frame_time = 21 * 10 / 9600
    later = [frame for frame in frames if frame[0] - frame_time > 20 * TICK + 0.003]
    stops = [time for time, _, command in frames if command == STOP]
    assert stops[0] <= later[0][0]
    assert len(stops) <= len(later) / 6 + 2


def test_copies_use_only_spare_capacity():
    frames = transmit([{0: Command(0.5), 1: Command(0.5)}] * 10, copies=6)
    assert [radio_id for _, radio_id, _ in frames] == [0, 1] * 30
    assert all(time % TICK < 0.75 * TICK for time, _, _ in frames)
    assert len(transmit([{0: STOP}] * 10, copies=6)) == 60
    assert len(transmit([{0: STOP}] * 10)) == 10


def test_nothing_is_added_to_a_queue_that_the_system_reports():
    scheduler = Scheduler(load_codec(RadioSettings()), Delays())
    scheduler.update({0: STOP}, 0.0)
    assert scheduler.take(0.0, queued=200) == b""
    assert len(scheduler.take(scheduler.due())) == 16
