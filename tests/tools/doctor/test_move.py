"""`coach doctor --move` against simulated robots that are miswired."""

import time
from contextlib import closing
from math import pi

import pytest

from coach import GameState, Match, Phase, skills
from coach.model.geometry import Vec, wrap
from coach.referee.fixed import FixedReferee
from coach.strategy import Strategy
from coach.teams import Team
from drivers.settings_file import load_settings
from tests.tools.doctor.served_field import BLUE0, Run, ServedField
from tests.tools.match.rig import wait_for

TARGET, FACING = Vec(-0.5, -0.5), Vec(0.5, -0.5)


def doctor(folder, field, *arguments, pad=True):
    place = "--serial", field.port, "--vision", field.vision
    return Run(folder, "doctor", "--move", *place, *arguments, pad=pad)


class Errand(Strategy):
    def play(self, world):
        return {r.id: skills.go_to(world, r, TARGET, FACING) for r in world.ours if r.id == 0}

    set_piece = play


def check_plays_true(field, config):
    """In a match with these settings, blue0 really gets where it is sent, facing the right way."""

    def arrived(_):
        if match.tick.supervisor.why_stopped(Team.BLUE, 0):
            match.call("play")
        robot = next(r for r in field.simulator.truth().robots if r.name == "blue0")
        return robot.position.distance(TARGET) < 0.02 and abs(wrap(robot.heading)) < 0.06

    where = {"serial": field.port, "vision": field.vision, "view": "none", "no_record": True}
    referee = FixedReferee(GameState(Phase.PLACEMENT, Team.BLUE), halted=True)
    with Match(config=config, blue=Errand, referee=referee, **where) as match:
        assert arrived(match.run(30, until=arrived))


def test_id_axes_heading_and_scales_are_found_and_fixed(tmp_path, opened):
    def wire(told):
        return told._replace(
            forward=1.6 * told.left, left=1.6 * told.forward, turn=-0.6 * told.turn
        )

    truth = {"blue": {"radio": {"ids": {0: 1, 1: 0}}}}
    on_kicker = BLUE0.position + Vec.polar(BLUE0.heading, 0.105)
    field = opened(ServedField(truth, wire, pattern=-pi / 2 - 0.2, ball=on_kicker))
    (tmp_path / "blue0.toml").write_text("mine")
    run = opened(doctor(tmp_path, field))
    said = run.finish(1, run.follow_prompt)
    assert "blue1 moved instead" in said
    assert "let go of Cross" in said  # the search needs a decision of its own
    assert (tmp_path / "blue0.toml").read_text() == "mine"
    radio = load_settings(tmp_path / "blue0-2.toml").blue.radio
    assert radio.ids == {0: 1, 1: 0}
    fix = radio.corrections[0]
    assert fix.axes == ("left", "forward", "-turn")
    assert fix.heading_offset == pytest.approx(pi / 2 + 0.2, abs=0.05)
    assert (fix.speed_scale, fix.turn_scale) == pytest.approx((1.6, 0.6), rel=0.15)
    for *_, command in field.moves():
        assert Vec(*command[:2]).length <= 0.2
        assert abs(command.turn) <= 1
        assert command[3:] == (0, 0, False)
    check_plays_true(field, tmp_path / "blue0-2.toml")


def test_another_codec_is_found_and_a_robot_that_never_stops_is_reported(tmp_path, opened):
    field = opened(ServedField({"simulator": {"command_timeout": 60}}))
    run = opened(doctor(tmp_path, field, "--config", "2v2-ascii"))
    said = run.finish(1, run.follow_prompt)
    assert "it speaks packet, not ascii" in said
    assert "does not stop when frames cease" in said
    assert not field.moves(field.heard[-1][0] - 0.3)
    check_plays_true(field, tmp_path / "blue0.toml")


def check_stops(field, cause):
    wait_for(lambda: field.moves(time.monotonic() - 0.05))
    cause()
    field.check_still()


def test_it_moves_only_while_the_button_is_held_and_the_robot_is_seen(tmp_path):
    with closing(ServedField()) as field, closing(doctor(tmp_path, field)) as run:
        run.says("to go on")
        field.check_still()
        assert not field.moves()
        run.hold("cross")
        check_stops(field, lambda: run.hold(""))
        run.hold("cross")
        check_stops(field, lambda: setattr(field, "hidden", True))
        field.hidden = False
        run.says("let go of Cross")
        field.check_still()  # it was put down again, and the button is still held
        wait_for(lambda: field.moves(time.monotonic() - 0.05), run.follow_prompt)
        check_stops(field, run.unplug)
        run.press("q")
        run.finish(1)
        assert {number for _, _, number, _ in field.moves()} == {0}


def test_without_a_gamepad_a_repeating_key_moves_it_and_a_single_press_does_not(tmp_path, opened):
    field = opened(ServedField())
    run = opened(doctor(tmp_path, field, pad=False))
    run.says("hold the key M")
    run.press("m")
    field.check_still()
    assert not field.moves()
    wait_for(lambda: run.press("m") or time.sleep(0.03) or field.moves())
    field.check_still()
    run.says("the button was let go")
    run.process.terminate()
    assert "SIGTERM" in run.finish(1)
