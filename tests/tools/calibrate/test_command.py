import json
import sys
import time
from contextlib import chdir, closing

import pytest

from coach.commands import Command
from coach.errors import InputError
from coach.model.estimates import Estimates
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.teams import Team
from drivers.match.match import Match
from drivers.settings_file import load_settings
from drivers.simulator import Simulator
from tests.tools.doctor.served_field import Run, ServedField
from tests.tools.match.rig import wait_for
from tools.cli import build_app

CARPET = """
[simulator]
ball_friction = 1.5
kicker_strength = 0.75
vision_delay = 0.07
command_delay = 0.03
"""
TABLE = "robot,power,distance_mm\n" + "".join(
    f"{robot},{power},{(power / a) ** 2 + 120:.0f}\n"
    for robot, a in ((0, 0.05), (1, 0.06))
    for power in (1, 2, 3, 4)
)


@pytest.fixture
def calibrate(tmp_path, capsys):
    def run(*arguments):
        build_app()(["calibrate", "--json", *arguments], standalone_mode=False)
        return json.loads(capsys.readouterr().out)

    with chdir(tmp_path):
        (tmp_path / "table.csv").write_text(TABLE)
        yield run


def stopping_distance(settings, power):
    simulator = Simulator(settings.overridden({"simulator": {"command_loss": 0}}), seed=0)
    robot = Robot(Team.BLUE, 0, Vec(-1.2, 0.8))
    simulator.place(Placement(Ball(robot.position + Vec(0.1015, 0)), (robot,)))
    simulator.send(Team.BLUE, {0: Command(kick=power)})
    for _ in range(300):
        simulator.step()
    return simulator.truth().ball.position.distance(robot.position)


def test_on_another_carpet_fitted_kicks_stop_within_5_cm(calibrate, tmp_path):
    (tmp_path / "carpet.toml").write_text(CARPET)
    result = calibrate(
        "--config", "carpet.toml", "--repeats", "1", "--flat-only", "--out", "new/fit.toml"
    )
    carpet, fitted = load_settings("carpet.toml"), load_settings("new/fit.toml")
    assert result["kicks"] + result["strays"] == 20
    for target in (0.5, 1.0, 1.5, 2.0):
        for settings in (carpet, fitted):  # the new file must not change the simulated carpet
            stop = stopping_distance(settings, fitted.yellow.kick.power(target))
            assert stop == pytest.approx(target, abs=0.05)
    assert stopping_distance(carpet, carpet.blue.kick.power(2.0)) < 1
    assert fitted.ball.roll_deceleration == pytest.approx(0.7 * 1.5, rel=0.03)
    assert fitted.latency.vision + fitted.latency.command == pytest.approx(0.1, abs=0.008)
    assert (tmp_path / "new/fit.png").read_bytes().startswith(b"\x89PNG")
    for kept in ("kicks", "rolls"):
        assert calibrate("--csv", f"new/fit-{kept}.csv")["a"] == pytest.approx(result["a"], 1e-3)


def test_each_robot_kicks_for_its_own_curve_in_the_steps_that_the_codec_has(calibrate):
    result = calibrate(
        "--config", "2v2-ascii", "--per-robot", "--repeats", "1", "--max-power", "3", "--flat-only"
    )
    assert [fit["kicks"] for fit in result["robots"].values()] == [3, 3]
    for curve in load_settings("calibrated.toml").blue.kick.per_robot.values():
        assert curve.a == pytest.approx(0.0525, rel=0.03)


def test_a_table_gives_one_team_its_robots_curves(calibrate, settings):
    calibrate("--csv", "table.csv", "--per-robot", "--team", "yellow")
    fitted = load_settings("calibrated.toml")
    assert [fitted.yellow.kick.of(n).a for n in (0, 1)] == pytest.approx([0.05, 0.06], 1e-3)
    assert (fitted.blue, fitted.ball) == (settings.blue, settings.ball)


def test_nothing_is_overwritten_unasked(calibrate, tmp_path):
    mine = tmp_path / "calibrated.toml"
    mine.write_text("# mine")
    assert calibrate("--csv", "table.csv")["settings"] == "calibrated-2.toml"
    (tmp_path / "child.toml").write_text('extends = "calibrated.toml"')
    for more in ([], *(["--overwrite", "--config", n] for n in ("calibrated.toml", "child.toml"))):
        with pytest.raises(InputError):
            calibrate("--csv", "table.csv", "--out", "calibrated.toml", *more)
        assert mine.read_text() == "# mine"
    calibrate("--csv", "table.csv", "--out", "calibrated.toml", "--overwrite")
    assert "[kick]" in mine.read_text()


def test_without_matplotlib_only_the_plot_is_missing(calibrate, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = calibrate("--csv", "table.csv")
    assert load_settings("calibrated.toml").blue.kick.a == result["a"]
    assert not (tmp_path / "calibrated.png").exists()


def test_on_the_field_it_obeys_halts_and_keeps_its_kicks_when_interrupted(tmp_path):
    def resume():
        start = time.monotonic()
        wait_for(lambda: field.moves(start), lambda: run.press("\n"))
        time.sleep(0.1)  # a last Enter may still be on its way

    def keep_going():
        if not field.moves(time.monotonic() - 3):  # a loaded machine may cause a halt
            run.press("\n")

    with closing(ServedField(ball=Vec(-0.8, 0.6))) as field:
        place = "--serial", field.port, "--vision", field.vision
        with closing(Run(tmp_path, "calibrate", *place, "--view", "log")) as run:
            run.says("referee  halt")
            field.check_still()
            assert not field.moves()
            resume()
            run.press(" ")
            field.check_still()
            resume()
            field.hidden = True
            run.says("blue0 is not seen")
            field.hidden = False
            field.check_still()
            resume()
            wait_for(lambda: "kick 4 of" in run.said, keep_going, patience=180)
            run.process.terminate()
            assert "the fit rests on the 3 kicks" in run.finish(1)
        assert {number for _, _, number, _ in field.moves()} == {0}
    assert len((tmp_path / "calibrated-kicks.csv").read_text().splitlines()) == 2 + 3
    assert load_settings(tmp_path / "calibrated.toml").blue.kick.a == pytest.approx(0.0525, 0.1)


def test_chips_and_first_touches_are_measured(calibrate, tmp_path):
    (tmp_path / "real.toml").write_text('[simulator]\nphysics = "carpet"\nchip_angle = 0.6')
    calibrate("--config", "real.toml", "--powers", "3", "--repeats", "4")
    kick = load_settings("calibrated.toml").blue.kick
    assert (kick.chip_angle, kick.rebound, kick.slide) == pytest.approx((0.6, 0.55, 0.35), abs=0.06)


@pytest.mark.parametrize("learn", [True, False], ids=["its estimates", "replayed"])
def test_a_recording_becomes_a_settings_file(calibrate, tmp_path, learn):
    carpet = {"learn": learn, "simulator": {"physics": "carpet", "kicker_strength": 0.85}}
    carpet["rules"] = {"lobs": False}  # so that the ball rolls
    log = tmp_path / "match.log"  # against a wall, blue has the ball
    with Match(yellow="wall", seed=1, duration=45, overrides=carpet, record=log) as match:
        match.run()
    calibrate("--recording", "match.log")
    found = Estimates.from_settings(load_settings("calibrated.toml"), Team.BLUE)
    assert found.roll.value == pytest.approx(0.5, abs=0.05)
    assert found.slide.value == pytest.approx(2.8, abs=0.3)
    kickers = load_settings("calibrated.toml").blue.kick.per_robot  # those that have kicked
    assert found.kicker(min(kickers)).strength.value == pytest.approx(0.85, abs=0.06)


def test_a_file_that_is_no_recording_is_refused(calibrate, tmp_path):
    with pytest.raises(InputError, match="not an SSL log"):
        calibrate("--recording", "table.csv")
    assert not (tmp_path / "calibrated.toml").exists()
