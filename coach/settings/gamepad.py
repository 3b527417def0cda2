"""The gamepad: which button does what."""

from typing import Annotated, Self

import pydantic
from pydantic import AfterValidator, Field

from coach.settings.section import Section

BUTTONS = (
    *("cross", "circle", "square", "triangle", "share", "options", "ps", "touchpad"),
    *("l1", "r1", "l2", "r2", "l3", "r3", "up", "down", "left", "right"),
)
STICK_CLICKS = ("l3", "r3")
SHIFTED = "shift+"
_GIVE_WAY = ("next_robot", "call_off", "make_keeper")  # to any other use of their usual buttons


def _button(name: str) -> str:
    name = name.strip().lower()
    if name not in BUTTONS:
        raise ValueError(f"{name!r} is no button; use one of {', '.join(BUTTONS)}")
    return name


def _binding(text: str) -> str:
    text = text.replace(" ", "").lower()
    prefix = SHIFTED if text.startswith(SHIFTED) else ""
    return text and prefix + _button(text.removeprefix(prefix))


Button = Annotated[str, AfterValidator(_button)]
Binding = Annotated[str, AfterValidator(_binding)]  # "cross", "shift+cross", or "" for none


class RefereeButtons(Section):
    halt: Button = "circle"  # works whatever else is held, so it cannot be shifted or left out
    play: Binding = "cross"
    stop: Binding = "square"
    goal_blue: Binding = "l1"
    goal_yellow: Binding = "r1"
    undo_goal: Binding = "triangle"
    kickoff_blue: Binding = "l2"
    kickoff_yellow: Binding = "r2"
    free_kick_blue: Binding = "l3"
    free_kick_yellow: Binding = "r3"
    penalty_blue: Binding = "shift+left"
    penalty_yellow: Binding = "shift+right"
    timeout_blue: Binding = "shift+l1"
    timeout_yellow: Binding = "shift+r1"
    dropped_ball: Binding = "up"
    change_ends: Binding = "shift+triangle"
    more_defensive: Binding = "left"
    more_offensive: Binding = "right"
    new_match: Binding = "options"
    quit: Binding = "down"
    next_robot: Binding = "shift+down"  # chooses the robot for the next two
    call_off: Binding = "shift+options"
    make_keeper: Binding = "shift+square"


class DrivingButtons(Section):
    kick: Button = "r2"
    dribble: Button = "l2"
    switch_robot: Button = "up"


class GamepadSettings(Section):
    hold_time: float = Field(default=1.0, ge=0.2, le=5)  # for a new match and for quitting
    dead_zone: float = Field(default=0.15, ge=0, le=0.9)  # the share of a stick's travel ignored
    rumble: bool = True  # on goals
    shift: Button = "share"
    referee: RefereeButtons = Field(default_factory=RefereeButtons)
    driving: DrivingButtons = Field(default_factory=DrivingButtons)

    @pydantic.model_validator(mode="after")
    def _no_clash(self) -> Self:
        self.actions(driving=False)
        self.actions(driving=True)
        return self

    def actions(self, driving: bool) -> dict[str, str]:
        """The action of each binding.

        While driving, a referee's action on a driving button or a stick click needs shift.
        """
        own: dict[str, str] = dict(self.driving) if driving else {}
        taken = {*own.values(), *STICK_CLICKS} if driving else set()
        halt = self.referee.halt
        wanted = [("shift", self.shift), ("shift", SHIFTED + self.shift), *own.items()]
        for action, binding in self.referee:
            wanted.append((action, SHIFTED * (binding in taken and action != "halt") + binding))
        actions: dict[str, str] = {}
        wanted.append(("halt", SHIFTED + halt))
        for action, binding in sorted(wanted, key=lambda pair: pair[0] in _GIVE_WAY):
            usual = action in _GIVE_WAY and binding == RefereeButtons.model_fields[action].default
            if binding and actions.setdefault(binding, action) != action and not usual:
                raise ValueError(
                    f"{binding!r} is given to both {actions[binding]} and {action}"
                    f'{" while driving" * driving}; move one, or unbind it with ""'
                )
        return actions
