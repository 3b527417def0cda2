from hypothesis import given
from hypothesis import strategies as st

from coach.model.inputs import Quit, SetStance
from coach.referee.events import Call, Event
from coach.teams import Stance, Team
from drivers.keyboard.controls import GUIDE, HELP_KEYS, KEYS, SQUAD_KEYS, STANCE_KEYS, KeyControls
from drivers.keyboard.squad import CALLS, STEPS
from drivers.keyboard.terminal import PASTE, key_names
from drivers.views.field import keys as window
from drivers.views.field.layers import LAYER_KEYS
from drivers.views.referee_actions import ACTIONS


def test_every_call_has_a_key_and_a_line_of_help():
    calls = {asked.call for asked in ACTIONS.values() if isinstance(asked, Event)}
    assert calls | set(CALLS.values()) == set(Call)
    assert (set(KEYS.values()), set(SQUAD_KEYS.values())) == (set(ACTIONS), {*CALLS, *STEPS})
    assert {*ACTIONS, *CALLS, *STEPS} == {name for *_, names in GUIDE for name in names}


def test_no_key_has_two_meanings():
    keys = [*KEYS, *STANCE_KEYS, *HELP_KEYS, *LAYER_KEYS, *SQUAD_KEYS, *window.TIME_KEYS]
    keys += [*window.ZOOM_KEYS, window.SAVE_KEY, window.PANEL_KEY, window.WHOLE_FIELD_KEY]
    assert len(keys) == len(set(keys))


def test_quitting_takes_the_same_key_twice_in_a_row_and_soon():
    keys = KeyControls(0.0)
    for key, now in (("q", 1), ("n", 1.1), ("q", 1.2), ("q", 9)):
        assert keys.press(key, now, {}) is None
    assert keys.prompt(9.5) == "Press Q again to quit"
    assert isinstance(keys.press("q", 9.5, {}), Quit)
    assert keys.prompt(9.6) == ""


def test_an_enter_still_held_from_the_shell_does_not_start_play():
    keys = KeyControls(0.0)
    assert not any(keys.press("enter", repeat / 30, {}) for repeat in range(90))
    assert keys.press("enter", 3.5, {}) == Event(Call.PLAY)


def test_stance_keys_go_round_for_our_teams_only():
    keys = KeyControls(0.0)
    assert keys.press("y", 1, {Team.YELLOW: Stance.AUTO}) == SetStance(
        Team.YELLOW, Stance.DEFENSIVE
    )
    assert keys.press("b", 1, {Team.YELLOW: Stance.AUTO}) is None


def test_terminal_keys_have_the_windows_names():
    assert key_names(" \rS\x1b[D\x1bOC") == ["space", "enter", "s", "left", "right"]


def test_other_escape_sequences_call_nothing():
    assert not set(key_names("\x1b[15~\x1b[1;5D\x1b[B\x1bOS\x1bs\x1b[[E")) & {*KEYS, *STANCE_KEYS}


@given(st.text(st.sampled_from("qn1 \ns"), min_size=PASTE + 1))
def test_pasted_text_can_only_halt(text):
    assert key_names(text) == ["space"] * (" " in text)
