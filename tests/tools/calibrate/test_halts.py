"""On the field, calibration halts wherever a match would."""

import time
from contextlib import ExitStack
from itertools import count

import pytest

from coach import GameState, Phase
from coach.referee.events import Call, Event
from coach.referee.fixed import FixedReferee
from coach.referee.referee import Referee
from coach.teams import Team
from drivers.backends.simulated_field import SimulatedField
from drivers.calibration import measuring
from drivers.calibration.plan import Plan
from drivers.match.options import Driven, MatchOptions
from drivers.simulator import Simulator
from tests.tools.doctor.served_field import Run
from tests.tools.match.rig import Field, wait_for


@pytest.mark.parametrize("call", Call)
def test_a_call_that_halts_a_match_halts_it(settings, call):
    referee = Referee(settings, automatic=False, can_place=False)
    fixed = FixedReferee(GameState(Phase.PLACEMENT, Team.BLUE), halted=True)
    for official in (referee, fixed):
        official.call(Event(Call.PLAY))
        official.call(Event(call, Team.BLUE))
    assert fixed.state.halted or not referee.state.halted


@pytest.mark.parametrize("way", [(0.0, 1.0), (1.42, 0.0)], ids=["out", "goal"])
def test_a_ball_over_the_line_halts_it_until_play_sends_the_robot_after_it(tmp_path, way):
    with ExitStack() as stack:
        field = Field(tmp_path, stack)
        place = "--serial", field.radio.path, "--vision", f"127.0.0.1:{field.camera.port}"
        run = field.coach = Run(
            tmp_path, "calibrate", *place, "--config", "field.toml", "--view", "log"
        )
        stack.callback(run.close)
        run.says("referee  halt")
        field.play(ids=[0])
        for step in range(1, 31):
            field.camera.ball = (way[0] * step / 30, way[1] * step / 30 * 1.15)
            time.sleep(0.02)
        wait_for(lambda: run.call.startswith("halt"))
        assert "ball out" in run.call
        field.radio.check_still(frames=60)
        field.play(ids=[0])
        time.sleep(0.5)
        assert "ball out" not in run.call


def test_kicks_that_leave_the_field_count(monkeypatch, settings):
    reasons, halted_ticks, after_tick = [], count(1), measuring._Session.after_tick

    def with_a_person(steward):
        game = steward._match.game
        assert steward._match.seen.now < 300
        if game.halted and next(halted_ticks) % 120 == 0:
            reasons.append(game.reason)
            steward._match.call(Event(Call.PLAY))
        return after_tick(steward)

    monkeypatch.setattr(measuring._Session, "after_tick", with_a_person)
    options = MatchOptions(team=Driven.BLUE, seed=0)
    field = SimulatedField(settings, Simulator(settings, 0))
    measured = measuring.measure(options, Plan((), False, 6, 1, None), lambda roll: None, field)
    assert len({roll.power for roll in measured.rolls}) == len(measured.rolls) == 6
    assert sum("ball out" in reason for reason in reasons) >= 2
