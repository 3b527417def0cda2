"""`coach doctor --move` against simulated robots that are miswired."""

import time
from contextlib import closing
from math import pi

import pytest

from coach import skills
from coach.model.geometry import Vec, wrap
from coach.referee.events import Call, Event
from coach.strategy import Strategy
from coach.teams import Team
from drivers.calibration.overseer import Overseer
from drivers.match.assembly import open_match
from drivers.match.options import MatchOptions
from drivers.settings_file import load_settings
from drivers.views.options import View
from tests.tools.doctor.desk import BLUE0, Desk, Run
from tests.tools.match.rig import STOP_WITHIN, LateError, retried_if_late, wait_for

TARGET, FACING = Vec(-0.5, -0.5), Vec(0.5, -0.5)


def doctor(folder, desk, *arguments, pad=True):
    place = "--serial", desk.port, "--vision", desk.vision
    return Run(folder, "doctor", "--move", *place, *arguments, pad=pad)


class Errand(Strategy):
    def play(self, world):
        return {r.id: skills.go_to(world, r, TARGET, FACING) for r in world.ours if r.id == 0}

    set_piece = play


def check_plays_true(desk, config):
    """In a match with these settings, blue0 really gets where it is sent, facing the right way."""

    def arrived():
        assert time.monotonic() < deadline
        if match.session.game.halted or 0 in match.supervisor.benched(Team.BLUE):
            match.whistle.call(Event(Call.PLAY))
        robot = next(r for r in desk.simulator.truth().robots if r.name == "blue0")
        return robot.position.distance(TARGET) < 0.02 and abs(wrap(robot.heading)) < 0.06

    options = MatchOptions(
        serial=desk.port, vision=desk.vision, config=str(config), view=View.NONE, no_record=True
    )
    overseer = Overseer(Team.BLUE, halted=True)
    with open_match(options, {Team.BLUE: Errand()}, official=lambda _: overseer) as match:
        deadline = time.monotonic() + 30
        match.run(arrived)
    assert match.finished


def test_id_axes_heading_and_scales_are_found_and_cured(tmp_path, opened):
    def wire(told):
        return told._replace(
            forward=1.6 * told.left, left=1.6 * told.forward, turn=-0.6 * told.turn
        )

    truth = {"blue": {"radio": {"ids": {0: 1, 1: 0}}}}
    on_kicker = BLUE0.position + Vec.polar(BLUE0.heading, 0.105)
    desk = opened(Desk(truth, wire, pattern=-pi / 2 - 0.2, ball=on_kicker))
    (tmp_path / "blue0.toml").write_text("mine")
    run = opened(doctor(tmp_path, desk))
    said = run.finish(1, run.oblige)
    assert "blue1 moved instead" in said
    assert "let go of Cross" in said  # the search needs a decision of its own
    assert (tmp_path / "blue0.toml").read_text() == "mine"
    radio = load_settings(tmp_path / "blue0-2.toml").blue.radio
    assert radio.ids == {0: 1, 1: 0}
    cure = radio.corrections[0]
    assert cure.axes == ("left", "forward", "-turn")
    assert cure.heading_offset == pytest.approx(pi / 2 + 0.2, abs=0.05)
    assert (cure.speed_scale, cure.turn_scale) == pytest.approx((1.6, 0.6), rel=0.15)
    for *_, command in desk.moves():
        assert Vec(*command[:2]).length <= 0.2
        assert abs(command.turn) <= 1
        assert command[3:] == (0, 0, False)
    check_plays_true(desk, tmp_path / "blue0-2.toml")


def test_another_codec_is_found_and_a_robot_that_never_stops_is_reported(tmp_path, opened):
    desk = opened(Desk({"simulator": {"command_timeout": 60}}))
    run = opened(doctor(tmp_path, desk, "--config", "2v2-ascii"))
    said = run.finish(1, run.oblige)
    assert "it speaks packet, not ascii" in said
    assert "does not stop when frames cease" in said
    assert not desk.moves(desk.heard[-1][0] - 0.3)
    check_plays_true(desk, tmp_path / "blue0.toml")


def check_stops(desk, cause):
    wait_for(lambda: desk.moves(time.monotonic() - 0.05))
    cause()
    start = time.monotonic()
    desk.check_still()
    if late := desk.moves(start + STOP_WITHIN + 0.1):  # the cameras' delay comes on top
        raise LateError(late[-1])


@retried_if_late
def test_it_moves_only_while_the_button_is_held_and_the_robot_is_seen(tmp_path):
    with closing(Desk()) as desk, closing(doctor(tmp_path, desk)) as run:
        run.says("to go on")
        desk.check_still()
        assert not desk.moves()
        run.hold("cross")
        check_stops(desk, lambda: run.hold(""))
        run.hold("cross")
        check_stops(desk, lambda: setattr(desk, "hidden", True))
        desk.hidden = False
        run.says("let go of Cross")
        desk.check_still()  # it was put down again, and the button is still held
        wait_for(lambda: desk.moves(time.monotonic() - 0.05), run.oblige)
        check_stops(desk, run.unplug)
        run.press("q")
        run.finish(1)
        assert {number for _, _, number, _ in desk.moves()} == {0}


def test_without_a_gamepad_a_repeating_key_moves_it_and_a_single_press_does_not(tmp_path, opened):
    desk = opened(Desk())
    run = opened(doctor(tmp_path, desk, pad=False))
    run.says("hold the key M")
    run.press("m")
    desk.check_still()
    assert not desk.moves()
    wait_for(lambda: run.press("m") or time.sleep(0.03) or desk.moves())
    desk.check_still()
    run.says("the button was let go")
    run.process.terminate()
    assert "SIGTERM" in run.finish(1)
