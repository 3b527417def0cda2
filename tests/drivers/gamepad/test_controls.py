import pytest

from coach.model.geometry import Vec
from coach.model.inputs import Drive, GamepadPresence, Quit, ShiftStance, SwitchRobot
from coach.referee.events import Call, Event
from coach.settings.gamepad import BUTTONS, GamepadSettings
from coach.teams import Team
from drivers.gamepad import device
from drivers.gamepad.bindings import bind
from drivers.gamepad.controls import GamepadControls
from drivers.gamepad.device import Gamepad
from drivers.keyboard.squad import CALLS, Chosen, SquadControls
from drivers.sdl import pygame
from drivers.views.referee_actions import ACTIONS
from tests.drivers.gamepad.virtual_pad import VirtualPad, settle

HALT, PLAY = Event(Call.HALT), Event(Call.PLAY)


class Bench:
    """Virtual pads, and controls on a clock that the test moves."""

    def __init__(self):
        self.now, self.pads, self.gamepad = 0.0, [], Gamepad()
        self.squad = SquadControls()
        self.use()

    def use(self, driving=False, **changes):
        self.controls = GamepadControls(
            self.gamepad, bind(GamepadSettings(**changes), driving), self.squad
        )

    def plug(self, name="Test pad"):
        self.pads.append(VirtualPad(name))
        return self.pads[-1]

    def ready(self):
        pad = self.plug()
        settle(self.poll)
        return pad

    def poll(self, seconds=0.03):
        self.now += seconds
        return self.controls.inputs(self.now)

    def tap(self, pad, *buttons):
        found = []
        for down in (True, False):
            for button in buttons:
                pad.set(button, down)
                found += self.poll()
        return [asked for asked in found if not isinstance(asked, Drive)]


@pytest.fixture
def bench():
    bench = Bench()
    yield bench
    bench.gamepad.close()
    for pad in bench.pads:
        pad.unplug()
    pygame.event.clear()


def test_the_dualshock_mapping(bench):
    pad = bench.ready()
    expected = {
        "cross": PLAY,
        "circle": HALT,
        "square": Event(Call.STOP),
        "triangle": Event(Call.UNDO_GOAL),
        "l1": Event(Call.GOAL, Team.BLUE),
        "r1": Event(Call.GOAL, Team.YELLOW),
        "l2": Event(Call.KICKOFF, Team.BLUE),
        "r2": Event(Call.KICKOFF, Team.YELLOW),
        "l3": Event(Call.FREE_KICK, Team.BLUE),
        "r3": Event(Call.FREE_KICK, Team.YELLOW),
        "up": Event(Call.DROPPED_BALL),
        "left": ShiftStance(None, -1),
        "right": ShiftStance(None, 1),
        "share l1": Event(Call.TIMEOUT, Team.BLUE),
        "share right": Event(Call.PENALTY, Team.YELLOW),
        "share triangle": Event(Call.CHANGE_ENDS),
    }
    for buttons, asked in expected.items():
        assert repr(bench.tap(pad, *buttons.split())) == repr([asked])


@pytest.mark.parametrize("driving", [False, True])
def test_every_action_has_a_button(driving):
    assert {*ACTIONS, *CALLS, "next_robot"} <= set(GamepadSettings().actions(driving).values())


def test_a_robot_is_chosen_then_called_off_or_made_keeper(bench):
    pad, bench.squad.ours = bench.ready(), [Chosen(Team.YELLOW, 2), Chosen(Team.YELLOW, 5)]
    for buttons in ("share options", "share down", "share down"):
        assert bench.tap(pad, *buttons.split()) == []
    assert bench.tap(pad, "share", "options") == [Event(Call.SUBSTITUTE, Team.YELLOW, robot=5)]
    assert bench.tap(pad, "share", "square") == [Event(Call.KEEPER, Team.YELLOW, robot=5)]


def test_their_usual_buttons_give_way_to_a_users_own_mapping():
    settings = GamepadSettings(referee={"undo_goal": "shift+square"})
    assert settings.actions(driving=False)["shift+square"] == "undo_goal"


@pytest.mark.parametrize(
    ("button", "asked"), [("options", Event(Call.NEW_MATCH)), ("down", Quit())]
)
def test_drastic_buttons_need_a_second_and_act_once(bench, button, asked):
    pad = bench.ready()
    assert bench.tap(pad, button) + bench.poll(2) == []
    pad.set(button, True)
    assert bench.poll() + bench.poll(0.95) == []
    assert bench.controls.prompt.startswith("Keep holding")
    assert repr(bench.poll(0.1)) == repr([asked])
    assert bench.poll(5) == []


def test_hot_plugging(bench):
    assert bench.poll() == []
    for name in ("First", "Second"):
        pad = bench.plug(name)
        assert settle(bench.poll) == [GamepadPresence(True, name)]
        assert bench.tap(pad, "cross") == [PLAY]
        pad.set("down", True)
        bench.poll()
        pad.unplug()
        assert bench.poll(2) == [GamepadPresence(False, name)]


def test_buttons_held_while_plugging_in_do_not_count(bench):
    pad = bench.plug()
    for button in ("cross", "options", "r2"):
        pad.set(button, True)
    assert settle(bench.poll) + bench.poll(2) == [GamepadPresence(True, "Test pad")]
    assert not bench.gamepad.held
    pad.set("cross", False)
    bench.poll()
    assert bench.tap(pad, "cross") == [PLAY]


def test_a_late_first_report_does_not_count(bench, monkeypatch):
    monkeypatch.setattr(device, "SETTLE_SECONDS", 60)
    pad = bench.plug()
    bench.poll()
    bench.poll()
    assert bench.tap(pad, "cross") == []


def test_a_second_pad_only_halts_until_the_first_is_unplugged(bench):
    first, second = bench.ready(), bench.plug("Spare")
    assert settle(bench.poll) == []
    assert bench.gamepad.names == ["Test pad", "Spare"]
    assert bench.tap(second, "cross") + bench.tap(second, "circle") == [HALT]
    first.unplug()
    assert bench.poll() == [GamepadPresence(False, "Test pad"), GamepadPresence(True, "Spare")]
    assert bench.tap(second, "cross") == [PLAY]


@pytest.mark.parametrize("driving", [False, True])
def test_halt_works_whatever_is_held(bench, driving):
    bench.use(driving)
    pad = bench.ready()
    for other in set(BUTTONS) - {"circle"}:
        assert HALT in bench.tap(pad, other, "circle"), other


def test_a_trembling_trigger_counts_once(bench):
    pad, found = bench.ready(), []
    for share in (0.3, 0.1, 0.3, 0.0, 0.9):
        pad.tilt(4, share)
        found += bench.poll()
    assert found == [Event(Call.KICKOFF, Team.BLUE)]


def test_remapping(bench):
    bench.use(referee={"play": "Shift + Square", "halt": "cross"})
    pad = bench.ready()
    assert bench.tap(pad, "cross") == [HALT]
    assert bench.tap(pad, "circle") == []
    assert bench.tap(pad, "share", "square") == [PLAY]


def test_driving(bench):
    bench.use(driving=True)
    pad = bench.ready()
    pad.tilt(0, 0.1)
    pad.tilt(2, -0.1)
    assert bench.poll() == bench.poll() == [Drive(Vec(0, 0), 0, False, False)]
    assert bench.poll(0.001) == []
    for axis, share in enumerate((1, -1, 1)):  # right and away from the driver, turning right
        pad.tilt(axis, share)
    pad.set("l2", True)
    pad.set("r2", True)
    (drive,) = bench.poll()
    assert drive.move == pytest.approx((0.5**0.5, 0.5**0.5))
    assert drive[1:] == (pytest.approx(-1), True, True)
    assert repr(bench.tap(pad, "up")) == repr([SwitchRobot()])
    assert bench.tap(pad, "l3") == []
    assert bench.tap(pad, "share", "l3") == [Event(Call.FREE_KICK, Team.BLUE)]
    pad.unplug()
    assert bench.poll() + bench.poll() == [GamepadPresence(False, "Test pad")]


def test_rumble_can_be_switched_off(bench):
    pad = bench.ready()
    bench.use(rumble=False)
    bench.controls.rumble_for_goal()
    assert not pad.rumbles
    bench.use()
    bench.controls.rumble_for_goal()
    assert all(pad.rumbles[0])


def test_the_device_alone_tells_what_is_held(bench):
    pad = bench.ready()
    pad.set("cross", True)
    bench.gamepad.poll()
    assert (bench.gamepad.held, bench.gamepad.unknown) == ({"cross"}, [])
    pad.unplug()
    bench.gamepad.poll()
    assert (bench.gamepad.held, bench.gamepad.names) == (set(), [])


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"referee": {"play": "x"}}, "'x' is no button; use one of cross, circle"),
        ({"referee": {"play": "square"}}, "'square' is given to both play and stop"),
        ({"referee": {"halt": ""}}, "no button"),
        ({"referee": {"halt": "shift+circle"}}, "no button"),
        ({"referee": {"play": "shift+circle"}}, "both play and halt"),
        ({"driving": {"kick": "circle"}}, "both kick and halt while driving"),
        ({"driving": {"kick": "l2"}}, "both kick and dribble"),
        ({"shift": "cross"}, "both shift and play"),
    ],
)
def test_bad_mappings_are_explained(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        GamepadSettings(**changes)
