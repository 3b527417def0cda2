"""What a gamepad changes in a simulated match."""

from coach import Match
from coach.match.manual_drive import HANDS_OFF, ManualDrive
from coach.match.observation import Observation
from coach.model.geometry import Vec
from coach.model.inputs import Drive, GamepadPresence
from coach.referee.events import Call, Event
from coach.teams import Team

PLAY, GOAL = Event(Call.PLAY), Event(Call.GOAL, Team.BLUE)


def test_a_gamepad_restarts_play_in_place_of_the_umpire_while_it_is_there():
    match = Match(blue="idle", yellow="idle")
    match.tick.supervisor.hear(GamepadPresence(True, "pad"), 0.0)
    assert match.game.halted
    match.call(PLAY)
    match.call(GOAL)
    assert match.game.halted
    match.call(PLAY)
    match.tick.supervisor.hear(GamepadPresence(False, "pad"), 0.0)
    match.call("kick-off", "blue")
    assert not match.game.halted


def test_a_pause_for_lost_vision_ends_by_itself_unless_a_person_halts_too():
    for calls in ([], [Event(Call.HALT)]):
        match = Match(blue="idle", yellow="idle")
        match.run(0.5)
        for _ in range(70):
            match.tick.run(Observation(match.backend.observe().now))
        assert match.game.halted
        for call in calls:
            match.call(call)
        assert match.run(0.5).game.halted == bool(calls)


def test_a_driver_goes_round_the_team_and_lets_go_when_the_pad_is_silent(settings):
    driver, ahead = ManualDrive(Team.BLUE, 0, settings), Drive(Vec(1, 0), 0, False, False)
    driver.steer(ahead, now=10)
    assert (driver.sticks(10.1), driver.sticks(10.2)) == (ahead, HANDS_OFF)
    for playing, expected in (((0, 3), 3), ((0, 3), 0), ((), 0)):
        driver.switch(playing)
        assert driver.number == expected
