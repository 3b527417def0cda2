"""The gamepad."""

from coach.settings.section import Section


class GamepadSettings(Section):
    hold_time: float = 1.0
