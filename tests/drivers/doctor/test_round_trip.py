from statistics import median

import pytest

from coach.codec import Reply
from coach.commands import STOP
from drivers.doctor.findings import Verdict
from drivers.doctor.radio import check_radio, judge
from drivers.doctor.round_trip import RoundTrips
from drivers.match.options import MatchOptions
from drivers.radio.codecs import load_codec
from tests.drivers.link.stations import UdpStation
from tests.tools.match.rig import Repeater


class Air:
    """Robot 0 answers every frame twice after 8 ms. Robot 1 takes 70 ms, and misses one in five."""

    def __init__(self, radio):
        self.robots, self.coming, self.frames = load_codec(radio), [], 0

    def write(self, frames):
        ((key, command),) = self.robots.decode_commands(frames)
        assert command == STOP
        self.frames += key
        reply = self.robots.encode_reply(Reply(key))
        if key == 0 or self.frames % 5:
            self.coming.append((self.now + (0.07 if key else 0.008), reply * (2 - key)))

    def read(self, now):
        self.now, due = now, [entry for entry in self.coming if entry[0] <= now]
        self.coming = [entry for entry in self.coming if entry[0] > now]
        return b"".join(data for _, data in due)


@pytest.mark.parametrize("numbered", [True, False])
def test_each_robots_delay_and_loss_are_measured(settings, numbered):
    codec = load_codec(settings.blue.radio)
    if not numbered:
        decode = codec.decode_replies
        codec.decode_replies = lambda data: [r._replace(sequence=None) for r in decode(data)]
    trips, now = RoundTrips(Air(settings.blue.radio), codec, [0, 1], 16, numbered), 0.0
    while trips.step(now):
        now += 0.0005
    assert [median(trips.times[key]) for key in (0, 1)] == pytest.approx([0.008, 0.07], abs=0.001)
    good, bad = (judge("it", trips.times[key], trips.sent[key]) for key in (0, 1))
    assert (good.verdict, bad.verdict) == (Verdict.OK, Verdict.NOTE)
    assert ("; 0% of" in good.text, "; 20% of" in bad.text) == (True, True)


def test_a_station_on_the_network_gets_the_same_checks(settings):
    station, robots, answering = UdpStation(), load_codec(settings.blue.radio), Repeater()

    def answer():
        station.read()
        while station.datagrams:
            for key, _ in robots.decode_commands(station.datagrams.pop(0)):
                station.write(robots.encode_reply(Reply(key, 15.5)))

    answering.tick = answer
    answering.start()
    try:
        _, _, second = check_radio(MatchOptions(serial=station.path), settings)
    finally:
        answering.close()
        station.close()
    assert "15.5 V; 0% of 100 frames lost, round trip" in second.text
    (gone,) = check_radio(MatchOptions(serial=station.path), settings)
    assert (gone.verdict, "cannot be reached" in gone.text) == (Verdict.FIX, True)
