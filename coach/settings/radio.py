"""The serial radio."""

from coach.settings.section import Section


class RadioSettings(Section):
    baud: int = 115200
