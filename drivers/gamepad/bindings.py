"""The gamepad's settings as plain data, which the console's process reads without pydantic."""

from __future__ import annotations

from collections.abc import Set
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from coach.settings.gamepad import GamepadSettings


class Bindings(NamedTuple):
    plain: dict[str, str]  # the action of each button
    shifted: dict[str, str]  # the same while the shift button is held
    shift: str
    driving: bool
    hold_time: float
    dead_zone: float
    rumble: bool

    def action(self, button: str, held: Set[str]) -> str:
        return (self.shifted if self.shift in held else self.plain).get(button, "")

    def label(self, action: str) -> str:
        """The buttons of an action as the help shows them, such as "Share+Left"."""
        plain = [button for button, bound in self.plain.items() if bound == action]
        shifted = [f"{self.shift}+{key}" for key, bound in self.shifted.items() if bound == action]
        return [*plain, *shifted, ""][0].title()


def bind(settings: GamepadSettings, driving: bool = False) -> Bindings:
    actions = {tuple(key.split("+")): action for key, action in settings.actions(driving).items()}
    return Bindings(
        {keys[0]: action for keys, action in actions.items() if len(keys) == 1},
        {keys[1]: action for keys, action in actions.items() if len(keys) == 2},
        settings.shift,
        driving,
        settings.hold_time,
        settings.dead_zone,
        settings.rumble,
    )
