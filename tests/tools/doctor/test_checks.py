"""`coach doctor` without --move."""

import socket

import pytest

from coach.model.detections import Geometry
from coach.teams import Team
from drivers.doctor import vision
from drivers.doctor.findings import Verdict
from drivers.doctor.radio import check_radio
from drivers.match.options import MatchOptions
from tests.tools.doctor.served_field import Run, ServedField
from tests.tools.match.rig import Camera, free_port


def test_a_sound_field_has_nothing_to_fix_and_nothing_moves(tmp_path, opened):
    field = opened(ServedField())
    (tmp_path / "busy.toml").write_text("safety.vision_timeout = 1")
    place = "--serial", field.port, "--vision", field.vision, "--config", "busy.toml"
    said = opened(Run(tmp_path, "doctor", *place, pad=True)).finish(0)
    for fact in (
        "from 127.0.0.1",
        "camera 1",
        "2.7 x 2 m",
        "seen: blue0, blue1",
        "16.0 V",
        "frames lost, round trip",
        "Test pad",
    ):
        assert fact in said
    assert field.heard
    assert not field.moves()


def test_every_missing_part_is_named_in_one_run(tmp_path, opened):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        broker = f"mqtt://team:secret@127.0.0.1:{deaf.getsockname()[1]}"
        place = "--serial", tmp_path / "radio", "--vision", f"127.0.0.1:{free_port()}"
        said = opened(Run(tmp_path, "doctor", *place, "--mqtt", broker)).finish(1)
    for fact in (
        "no camera frames",
        "no such port",
        "none is connected",
        "cannot log in",
        "3 things",
    ):
        assert fact in said
    assert "secret" not in said


def test_a_wrong_field_and_missing_flickering_and_doubled_robots(opened, settings, monkeypatch):
    monkeypatch.setattr(vision, "LISTEN", 1.0)
    camera = opened(Camera())
    camera.geometry = Geometry(settings.field.model_dump() | {"length": 9.0, "width": 6.0}, {})
    flickering = (Team.BLUE, 1)
    # A longer key makes a second detection of the same robot.
    camera.robots[Team.BLUE, 0, "again"] = (1.0, 0.5, 0.0)
    camera.also.append(
        lambda: camera.robots.pop(flickering, None) or camera.robots.update({flickering: (0, 1, 0)})
    )
    options = MatchOptions(serial="unused", vision=f"127.0.0.1:{camera.port}")
    findings = vision.check_vision(options, settings.overridden({"ids": [0, 1, 2]}))
    faults = " / ".join(f.text for f in findings if f.verdict is Verdict.FIX)
    for fact in ("length 9 m", "blue0 is seen in two", "blue1 is seen in only", "blue2 is not"):
        assert fact in faults


def test_senders_that_the_settings_leave_out_are_named(opened, settings, monkeypatch):
    monkeypatch.setattr(vision, "LISTEN", 1.0)
    options = MatchOptions(serial="unused", vision=f"127.0.0.1:{opened(Camera()).port}")
    elsewhere = settings.overridden({"network": {"vision_from": ["127.0.0.2"]}})
    assert "only 127.0.0.1 sends" in list(vision.check_vision(options, elsewhere))[-1].fix


def test_a_silent_robot_among_replying_ones_is_named(opened, settings):
    field = opened(ServedField({"simulator": {"dead": ["blue1"]}}))
    findings = check_radio(MatchOptions(serial=field.port), settings)
    (fault,) = (finding for finding in findings if finding.verdict is Verdict.FIX)
    assert fault.text.startswith("blue1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--move"], "needs the radio"), (["--move", "--serial", "x", "--robot", "7"], "blue.ids")],
)
def test_wrong_usage(tmp_path, opened, arguments, message):
    assert message in opened(Run(tmp_path, "doctor", *arguments)).finish(2)
