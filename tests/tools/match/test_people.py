"""What a gamepad changes in a simulated match."""

from coach.model.geometry import Vec
from coach.model.inputs import Drive
from coach.referee.events import Call, Event
from coach.referee.referee import Referee
from coach.teams import Team
from drivers.match.driver import HANDS_OFF, Driver
from drivers.match.whistle import Whistle

PLAY, GOAL = Event(Call.PLAY), Event(Call.GOAL, Team.BLUE)


def test_a_gamepad_restarts_play_in_place_of_the_umpire_while_it_is_there(settings):
    referee = Referee(settings, automatic=True, can_place=True)
    whistle = Whistle(referee, real=False)
    whistle.gamepad(connected=True)
    assert referee.state.halted
    whistle.call(PLAY)
    whistle.call(GOAL)
    assert referee.state.halted
    whistle.call(PLAY)
    whistle.gamepad(connected=False)
    whistle.call(Event(Call.KICKOFF, Team.BLUE))
    assert not referee.state.halted


def test_a_pause_for_lost_vision_ends_by_itself_unless_a_person_halts_too(settings):
    referee = Referee(settings, automatic=True, can_place=True)
    whistle = Whistle(referee, real=False)
    for calls in ([], [Event(Call.HALT)]):
        whistle.enforce("no vision")
        assert referee.state.halted
        for call in calls:
            whistle.call(call)
        whistle.enforce("")
        assert referee.state.halted == bool(calls)


def test_a_driver_goes_round_the_team_and_lets_go_when_the_pad_is_silent(settings):
    driver, ahead = Driver(Team.BLUE, 0, settings), Drive(Vec(1, 0), 0, False, False)
    driver.steer(ahead, now=10)
    assert (driver.sticks(10.1), driver.sticks(10.2)) == (ahead, HANDS_OFF)
    for playing, expected in (((0, 3), 3), ((0, 3), 0), ((), 0)):
        driver.switch(playing)
        assert driver.number == expected
