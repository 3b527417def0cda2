import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.codec import Reply
from coach.commands import STOP, Command
from coach.errors import InputError
from coach.settings.radio import RadioSettings
from coach.teams import Team
from drivers.radio.codecs import load_codec, narrowed
from drivers.radio.roster import roster, rosters
from drivers.settings_file import load_settings

MANUAL = (Path(__file__).parents[3] / "docs" / "radio.md").read_text("utf-8")

speeds = st.floats(-1, 1)
commands = st.builds(
    Command, speeds, speeds, speeds, st.floats(0, 9), st.floats(0, 9), st.booleans()
)
addressed = st.lists(st.tuples(st.integers(0, 255), commands), max_size=5)


def codec(name, **keys):
    return load_codec(RadioSettings(codec=name, **keys))


def examples(heading):
    """The cells of the table under a heading of the manual."""
    section = MANUAL.split(f"### {heading}\n")[1].split("\n#")[0]
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")]
    assert len(rows) > 2
    return [[cell.strip(" `") for cell in row] for row in rows[2:]]


def crc(data):
    """Bit by bit, as the manual describes it."""
    value = 0xFFFF
    for byte in data:
        value ^= byte << 8
        for _ in range(8):
            value = (value << 1 ^ (0x1021 if value & 0x8000 else 0)) & 0xFFFF
    return value


def test_the_manuals_packet_examples():
    packet = codec("packet")
    for radio_id, *values, dribble, plain, wire in examples("Command examples"):
        command = Command(*map(float, values), dribble == "on")
        assert packet.encode(int(radio_id), command) == bytes.fromhex(wire)
        assert packet.decode_commands(bytes.fromhex(wire)) == [(int(radio_id), command)]
        body = bytes.fromhex(plain)
        assert crc(body[:-2]) == int.from_bytes(body[-2:], "little")
        assert all(a in (0, b) for a, b in zip(body, bytes.fromhex(wire)[1:-1], strict=True))
    for radio_id, battery, ball, charge, _, wire in examples("Reply example"):
        reply = Reply(int(radio_id), float(battery), ball == "yes", int(charge) / 100, 2)
        assert packet.encode_reply(reply) == bytes.fromhex(wire)
        assert packet.decode_replies(bytes.fromhex(wire)) == [reply]
    assert crc(b"123456789") == 0x29B1


def test_the_manuals_ascii_examples():
    for radio_id, *values, dribble, frame in examples("Examples"):
        command = Command(*map(float, values), 0.0, dribble == "on")
        assert codec("ascii").encode(int(radio_id), command) == frame.encode()


def test_ascii_scales_to_the_firmwares_full_speed():
    fast = codec("ascii", full_speed=2, full_turn_rate=10)
    assert fast.encode(12, Command(2.5, -1, 0.2, 12)) == b"D12,0999,1499,0000,0,9"


@pytest.mark.parametrize(("name", "precision"), [("packet", 0.001), ("ascii", 0.0201)])
@given(sent=addressed, noise=st.binary(max_size=80), piece=st.integers(1, 30))
def test_commands_survive_noise_and_any_cutting_and_never_grow(name, precision, sent, noise, piece):
    sender, robots = codec(name), codec(name)
    stream = noise + b"\0" + b"".join(sender.encode(*pair) for pair in sent)
    pieces = [stream[start : start + piece] for start in range(0, len(stream), piece)]
    heard = [pair for data in pieces for pair in robots.decode_commands(data)]
    assert [radio_id for radio_id, _ in heard] == [radio_id for radio_id, _ in sent]
    for (_, got), (_, wanted) in zip(heard, sent, strict=True):
        assert got[:3] == pytest.approx(wanted[:3], abs=precision)
        assert all(abs(a) <= abs(b) + 1e-6 for a, b in zip(got, wanted, strict=True))
        assert got.dribble == wanted.dribble


def test_no_flipped_bit_in_a_packet_becomes_a_command():
    frame = codec("packet").encode(3, Command(0.5, -0.2, 1, 2, 1, True))
    for bit in range(len(frame) * 8):
        damaged = (int.from_bytes(frame) ^ 1 << bit).to_bytes(len(frame))
        assert codec("packet").decode_commands(damaged + b"\0") == []


def test_the_sequence_counts_each_robots_frames_and_wraps():
    packet = codec("packet")
    frames = [(packet.encode(1, STOP), packet.encode(2, STOP))[0] for _ in range(257)]
    assert len(set(frames)) == 256
    assert frames[256] == frames[0]


def test_strategies_are_held_to_what_ascii_can_say(settings):
    assert narrowed(settings) == settings
    mixed = narrowed(
        settings.overridden({"blue": {"radio": {"codec": "ascii", "full_speed": 0.5}}})
    )
    assert (mixed.blue.kick.chip, mixed.blue.kick.step) == (False, 1)
    assert (mixed.blue.robots.max_speed, mixed.blue.robots.max_turn_rate) == (0.5, 1)
    assert mixed.yellow == settings.yellow
    assert narrowed(mixed) == mixed


def test_a_robot_that_is_better_than_its_team_is_held_to_the_codec_too(settings):
    better = {
        "robots": {"per_robot": {1: {"max_speed": 3}}},
        "kick": {"per_robot": {1: {"chip": True}}},
    }
    team = narrowed(settings.overridden(better | {"radio": {"codec": "ascii"}})).blue
    assert [team.robots.of(number).max_speed for number in (0, 1)] == [0.9, 1]
    assert not team.kick.of(1).chip


def test_the_manuals_plug_in_codec(tmp_path):
    (tmp_path / "my_radio.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1])
    (tmp_path / "team.toml").write_text('radio.codec_file = "my_radio.py:Lines"')
    team = narrowed(load_settings(tmp_path / "team.toml")).blue
    assert load_codec(team.radio).encode(1, Command(0.5, kick=2)) == b"1 0.50 0.00 0.00 2.0\n"
    assert not team.kick.chip
    assert not team.robots.dribbler


def test_the_manuals_wheel_codec_knows_the_robots_wheels(tmp_path):
    (tmp_path / "my_radio.py").write_text(re.findall(r"```python\n(.*?)```", MANUAL, re.S)[1])
    (tmp_path / "team.toml").write_text(
        'radio.codec_file = "my_radio.py:WheelSpeeds"\nrobots.wheels.radius = 0.04\n'
        "yellow = { radio.ids = { 0 = 8, 1 = 9 }, robots.wheels.top_speed = 1.5 }"
    )
    settings = load_settings(tmp_path / "team.toml")
    wheels = roster(settings, Team).codec(settings)
    assert wheels.encode(0, Command(turn=1)) == b"W\0" + bytes([200, 0] * 4)
    assert wheels.encode(8, Command(turn=1)) == b"W\x08" + bytes([150, 0] * 4)


def test_both_presets_tell_all_robots_apart():
    assert list(roster(load_settings("2v2"), Team).robots) == [0, 1, 16, 17]
    assert list(roster(load_settings("2v2-ascii"), Team).robots) == [0, 1, 2, 3]


def test_clashes_are_refused_unless_each_team_has_its_own_port(settings):
    clashing = settings.overridden({"radio": {"codec": "ascii"}})
    with pytest.raises(InputError, match="blue0 and yellow0 both have radio id 0"):
        rosters(clashing, Team, "COM6")
    with pytest.raises(InputError, match=r"differ in radio\.baud"):
        rosters(settings.overridden({"blue": {"radio": {"baud": 9600}}}), Team, "COM6")
    apart = rosters(clashing.overridden({"yellow": {"radio": {"port": "COM7"}}}), Team, "COM6")
    assert apart["COM6"].robots[1] == (Team.BLUE, 1)
    assert apart["COM7"].robots[1] == (Team.YELLOW, 1)
