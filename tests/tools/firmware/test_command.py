import pytest
from typer.testing import CliRunner

from coach.errors import InputError
from tools.cli import build_app


def firmware(*arguments):
    command = ["firmware", *map(str, arguments)]
    return CliRunner().invoke(build_app(), command, catch_exceptions=False)


def test_ids_baud_rate_and_wheels_come_from_the_settings(tmp_path):
    (tmp_path / "lab.toml").write_text(
        "ids = [3, 7]\nradio.baud = 57600\nblue.radio.ids = { 7 = 42 }\n"
        "[robots.wheels]\nangles = [1.047, 3.142, -1.047]\nradius = 0.04\ntop_speed = 30\n"
    )
    said = firmware(tmp_path / "new" / "here", "--config", tmp_path / "lab.toml").output
    assert "57600 baud, for blue3, blue7, yellow3, yellow7" in said
    robot, station = sorted((tmp_path / "new" / "here").iterdir(), reverse=True)
    blue7 = (robot / "settings.h").read_text().split("== BLUE_7")[1].split("#")[0]
    for fact in ("42,  // radio id", "{3, 0.04000f, 0.08000f, 30.00000f", "60, 180, -60 degrees"):
        assert fact in blue7
    assert "BAUD 57600UL" in (station / "settings.h").read_text()


def test_it_overwrites_nothing(tmp_path):
    (tmp_path / "base_station").mkdir()
    (tmp_path / "base_station" / "hardware.cpp").write_text("mine")
    with pytest.raises(InputError, match="base_station already exists"):
        firmware(tmp_path)
    with pytest.raises(InputError, match="cannot write"):
        firmware(tmp_path / "base_station" / "hardware.cpp")
    assert [path.read_text() for path in tmp_path.glob("*/*")] == ["mine"]


def test_settings_with_another_codec_are_refused(tmp_path):
    with pytest.raises(InputError, match="speaks the codec packet, not ascii"):
        firmware(tmp_path / "new", "--config", "2v2-ascii")
    assert not list(tmp_path.iterdir())
